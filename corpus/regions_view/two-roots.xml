<InstrumentationManifest><Instrumentation><Regions>
<RegionRoot Guid='{00000000-0000-4000-8000-000000000000}' Name='Top'>
</RegionRoot><RegionRoot Guid='{00000000-0000-4000-8000-000000000001}' Name='Other'/>
</Regions></Instrumentation></InstrumentationManifest>
