<InstrumentationManifest><Instrumentation><Regions>
<RegionRoot Guid='{00000000-0000-4000-8000-000000000000}' Name='Top'>
<Region Guid='{00000000-0000-4000-8000-000000000001}' Name='R1'><Start><Event Provider='Shop' Id='x' Version='4294967296' Opcode='256'/></Start><Stop><Duration Multiplier='-1'/></Stop><Match><Event PID='yes'><Payload/></Event></Match></Region>
<Region Guid='{00000000-0000-4000-8000-000000000002}' Name='R2'><Start><Region RegionGuid='1' Endpoint='Middle'/><PayloadIdentifier/><PayloadIdentifier FieldName='A' FieldValue='1' FieldValueRelationship='Above'/></Start><Filter><Region/><Event Type='Sideways'/></Filter><Naming><PayloadBased InstanceEndpoint='Both' Type='Port'/><RegionBased Relation='IsAbsent'/></Naming></Region>
<Region/><Region Guid='x'/></RegionRoot>
</Regions></Instrumentation></InstrumentationManifest>
