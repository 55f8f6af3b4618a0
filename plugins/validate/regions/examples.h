/* Parts for the examples of the rules on regions. */
#ifndef ETWKIT_VALIDATE_REGIONS_EXAMPLES_H
#define ETWKIT_VALIDATE_REGIONS_EXAMPLES_H

// clang-format off
#define GUID_0 "'{5a3f0c1e-7b24-4d68-9e01-c2d4f6a8b000}'"
#define GUID_1 "'{5a3f0c1e-7b24-4d68-9e01-c2d4f6a8b001}'"
#define GUID_2 "'{5a3f0c1e-7b24-4d68-9e01-c2d4f6a8b002}'"
#define SHOP "Provider='{7d1e9b40-36c5-4f82-a0d7-58e2c91b3f64}'"
#define RUNTIME "Provider='{e13c0d23-ccbc-4e12-931b-d9cc2eee27e4}'"
#define START "<Start><Event " SHOP " Id='1'/></Start>"
#define STOP "<Stop><Event " SHOP " Id='2'/></Stop>"

#define IN_ROOT(content) \
    "<InstrumentationManifest><Instrumentation><Regions>\n" \
    "<RegionRoot Guid=" GUID_0 " Name='Shop'>\n" content "\n" \
    "</RegionRoot></Regions></Instrumentation></InstrumentationManifest>"
#define IN_REGION(content) IN_ROOT("<Region Guid=" GUID_1 " Name='Order'>\n" content "\n</Region>")
#define IN_START(content) IN_REGION("<Start><Event " SHOP " Id='1'/>\n" content "\n</Start>" STOP)
#define IN_MATCH(content) IN_REGION(START STOP "<Match><Event>\n" content "\n</Event></Match>")
// clang-format on

#endif
