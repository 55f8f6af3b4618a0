<InstrumentationManifest><Instrumentation><Regions>
<RegionRoot Guid='{00000000-0000-4000-8000-000000000000}' Name='Top'>
<Region Guid='{00000000-0000-4000-8000-000000000001}' Name='R1'><Start><Trace/></Start><Stop><Idle/><Event Provider='{5ce9e000-0000-4000-8000-000000000001}' Id='1'/><Event Provider='{5ce9e000-0000-4000-8000-000000000001}' Id='2'/><Region RegionGuid='{00000000-0000-4000-8000-000000000001}' /></Stop><Match/><Match><Event/></Match><Filter><Other/></Filter><Filter/><Metadata/><Naming/><Naming><PayloadBased NameField='A' InstanceEndpoint='Stop' Type='device'/></Naming></Region>
<Region Guid='{00000000-0000-4000-8000-000000000001}' Name='R1'><Stop><Event Provider='{5ce9e000-0000-4000-8000-000000000001}' Id='1'/></Stop></Region>
</RegionRoot>
</Regions></Instrumentation></InstrumentationManifest>
