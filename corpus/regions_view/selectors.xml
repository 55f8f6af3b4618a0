<InstrumentationManifest><Instrumentation><Regions>
<RegionRoot Guid='{00000000-0000-4000-8000-000000000000}' Name='Top'>
<Region Guid='{00000000-0000-4000-8000-000000000001}' Name='R1'><Start><Event Provider='{5ce9e000-0000-4000-8000-000000000001}' Id='1' Version='1'/></Start><Start><Event Provider='{5ce9e000-0000-4000-8000-000000000001}' Id='1' Version='2'/></Start><Stop><Event Provider='{5ce9e000-0000-4000-8000-000000000001}' Id='2'/></Stop></Region>
<Region Guid='{00000000-0000-4000-8000-000000000002}' Name='R2' FriendlyName='Loading'><Start><Event Provider='{5ce9e000-0000-4000-8000-000000000001}' Name='Load' Opcode='1'/></Start><Stop><Event Provider='{5ce9e000-0000-4000-8000-000000000001}' Opcode='2' IgnoreRepetition='true'/></Stop></Region>
<Region Guid='{00000000-0000-4000-8000-000000000003}' Name='R3'><Start><Event Provider='{5ce9e000-0000-4000-8000-000000000001}' Id='1'/></Start><Stop><Event Provider='{5ce9e000-0000-4000-8000-000000000001}' Id='1'/></Stop></Region>
</RegionRoot>
</Regions></Instrumentation></InstrumentationManifest>
