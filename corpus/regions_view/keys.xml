<InstrumentationManifest><Instrumentation><Regions>
<RegionRoot Guid='{00000000-0000-4000-8000-000000000000}' Name='Top'>
<Region Guid='{00000000-0000-4000-8000-000000000001}' Name='R1'><Start><Event Provider='{5ce9e000-0000-4000-8000-000000000001}' Id='1'/></Start><Stop><Event Provider='{5ce9e000-0000-4000-8000-000000000001}' Id='2'/></Stop><Match><Event PID='true' TID='true' AID='false'><Payload FieldName='K' TargetFieldName='L'/></Event></Match><Naming><PayloadBased NameField='S' /></Naming></Region>
<Region Guid='{00000000-0000-4000-8000-000000000002}' Name='R2'><Start><Event Provider='{5ce9e000-0000-4000-8000-000000000001}' Id='1'/></Start><Stop><Event Provider='{5ce9e000-0000-4000-8000-000000000001}' Id='2'/></Stop><Match><Event AID='true'><Payload FieldName='S' FieldValueRegEx='/(\w+)$' TargetFieldValueRegEx='^\w+'/></Event></Match><Naming><PayloadBased NameField='K' InstanceEndpoint='Start' Type='PID'/></Naming></Region>
</RegionRoot>
</Regions></Instrumentation></InstrumentationManifest>
