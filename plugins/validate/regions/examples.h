/* The documents round the examples of the rules on regions. */
#ifndef ETWKIT_VALIDATE_REGIONS_EXAMPLES_H
#define ETWKIT_VALIDATE_REGIONS_EXAMPLES_H

#define EXAMPLE_GUID(digit) "'{5a3f0c1e-7b24-4d68-9e01-c2d4f6a8b00" #digit "}'"
#define EXAMPLE_PROVIDER "'{7d1e9b40-36c5-4f82-a0d7-58e2c91b3f64}'"
#define EXAMPLE_EVENT(attributes) "<Event Provider=" EXAMPLE_PROVIDER " " attributes "/>"
#define EXAMPLE_START "<Start>" EXAMPLE_EVENT("Id='1'") "</Start>"
#define EXAMPLE_STOP "<Stop>" EXAMPLE_EVENT("Id='2'") "</Stop>"

#define REGIONS_AROUND(content)                                                                    \
    "<InstrumentationManifest><Instrumentation><Regions>\n"                                        \
    "<RegionRoot Guid=" EXAMPLE_GUID(                                                              \
        0) " Name='Shop'>\n" content "\n"                                                          \
           "</RegionRoot></Regions></Instrumentation></InstrumentationManifest>"
#define REGION_AROUND(content)                                                                     \
    REGIONS_AROUND("<Region Guid=" EXAMPLE_GUID(1) " Name='Order'>\n" content "\n</Region>")

#define REGIONS_FRAME REGIONS_AROUND("...")

#endif
