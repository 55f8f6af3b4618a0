<InstrumentationManifest><Instrumentation><Regions>
<RegionRoot Guid='{00000000-0000-4000-8000-000000000000}' Name='Top'>
<Region Guid='{00000000-0000-4000-8000-000000000001}' Name='R1'><Start><Event Provider='{5ce9e000-0000-4000-8000-000000000001}' Id='1'/></Start><Stop><Duration Provider='{5ce9e000-0000-4000-8000-000000000001}' Id='1' Duration='A' Multiplier='1000'/></Stop></Region>
<Region Guid='{00000000-0000-4000-8000-000000000002}' Name='R2'><Start><Region RegionGuid='{00000000-0000-4000-8000-000000000001}' /></Start><Stop><Duration Provider='{5ce9e000-0000-4000-8000-000000000001}' Id='1' Duration='B'/></Stop><Naming><PayloadBased NameField='A' /></Naming></Region>
<Region Guid='{00000000-0000-4000-8000-000000000003}' Name='R3'><Start><Duration Provider='{5ce9e000-0000-4000-8000-000000000001}' Id='1' Duration='B'/></Start><Stop><Region RegionGuid='{00000000-0000-4000-8000-000000000001}' Endpoint='Stop'/></Stop></Region>
</RegionRoot>
</Regions></Instrumentation></InstrumentationManifest>
