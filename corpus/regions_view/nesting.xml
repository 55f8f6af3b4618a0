<InstrumentationManifest><Instrumentation><Regions>
<RegionRoot Guid='{00000000-0000-4000-8000-000000000000}' Name='Top'>
<Region Guid='{00000000-0000-4000-8000-000000000001}' Name='R1'><Start><Event Provider='{5ce9e000-0000-4000-8000-000000000001}' Id='1'/></Start><Stop><Event Provider='{5ce9e000-0000-4000-8000-000000000001}' Id='2'/></Stop><Match><SelfNest TID='true'><Payload FieldName='K'/></SelfNest></Match><Metadata><Team>Shop</Team><Tier/></Metadata><Region Guid='{00000000-0000-4000-8000-000000000002}' Name='R2'><Start><Event Provider='{5ce9e000-0000-4000-8000-000000000001}' Id='3'/></Start><Stop><Event Provider='{5ce9e000-0000-4000-8000-000000000001}' Id='4'/></Stop><Match><Parent PID='true' AID='true'><Payload FieldName='Of' TargetFieldName='K'/></Parent></Match></Region>
</Region>
</RegionRoot>
</Regions></Instrumentation></InstrumentationManifest>
