<InstrumentationManifest><Instrumentation><Regions>
<RegionRoot Guid='{00000000-0000-4000-8000-000000000000}' Name='Top'>
<Region Guid='{00000000-0000-4000-8000-000000000001}' Name='R1'><Region Guid='{00000000-0000-4000-8000-000000000002}' Name='R2'><Start><Region RegionGuid='{00000000-0000-4000-8000-000000000001}' /></Start><Stop><Event Provider='{5ce9e000-0000-4000-8000-000000000001}' Id='3'/></Stop></Region>
<Region Guid='{00000000-0000-4000-8000-000000000003}' Name='R3'><Start><Event Provider='{5ce9e000-0000-4000-8000-000000000001}' Id='1'/></Start><Stop><Event Provider='{5ce9e000-0000-4000-8000-000000000001}' Id='2'/></Stop></Region>
<Region Guid='{00000000-0000-4000-8000-000000000007}' Name='R7'><Start><Region RegionGuid='{00000000-0000-4000-8000-000000000002}' /></Start><Stop><Region RegionGuid='{00000000-0000-4000-8000-000000000003}' /></Stop></Region>
</Region>
<Region Guid='{00000000-0000-4000-8000-000000000004}' Name='R4'><Start><Region RegionGuid='{00000000-0000-4000-8000-000000000005}' /></Start><Stop><Region RegionGuid='{00000000-0000-4000-8000-000000000004}' /></Stop></Region>
<Region Guid='{00000000-0000-4000-8000-000000000005}' Name='R5'><Start><Event Provider='{5ce9e000-0000-4000-8000-000000000001}' Id='1'/></Start><Stop><Event Provider='{5ce9e000-0000-4000-8000-000000000001}' Id='2'/></Stop><Filter><Region RegionGuid='{00000000-0000-4000-8000-000000000006}' Type='Out'/></Filter></Region>
<Region Guid='{00000000-0000-4000-8000-000000000006}' Name='R6'><Start><Event Provider='{5ce9e000-0000-4000-8000-000000000001}' Id='1'/></Start><Stop><Event Provider='{5ce9e000-0000-4000-8000-000000000001}' Id='2'/></Stop><Filter><Region RegionGuid='{00000000-0000-4000-8000-000000000004}' Type='Out'/></Filter></Region>
</RegionRoot>
</Regions></Instrumentation></InstrumentationManifest>
