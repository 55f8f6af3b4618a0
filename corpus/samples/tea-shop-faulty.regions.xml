<?xml version="1.0" encoding="utf-8"?>
<InstrumentationManifest>
  <Instrumentation>
    <Regions>
      <RegionRoot Guid="{5a3f0c1e-7b24-4d68-9e01-c2d4f6a8b000}" Name="TeaShop">
        <Region Guid="5a3f0c1e-7b24-4d68-9e01-c2d4f6a8b001" Name="Brewing">
          <Start><Event Provider="{7d1e9b40-36c5-4f82-a0d7-58e2c91b3f64}" Id="1"/></Start>
          <Stop><Event Provider="{7d1e9b40-36c5-4f82-a0d7-58e2c91b3f64}" Id="3"/></Stop>
          <Naming><PayloadBased NameField="item"/></Naming>
        </Region>
      </RegionRoot>
    </Regions>
  </Instrumentation>
</InstrumentationManifest>
