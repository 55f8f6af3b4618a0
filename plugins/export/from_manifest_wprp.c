/* A recording profile for all the providers of a manifest. */
#include <ctype.h>

#include "export/from_manifest.h"

enum {
    LONGEST_NAME = 64
};

/* Safe in an Id, in XML and on wpr.exe's command line. */
typedef struct plain_name {
    char text[LONGEST_NAME + 1];
} plain_name;

typedef ETWKIT_VECTOR(const char *) id_list;

static plain_name plain(const char *name)
{
    plain_name result = {""};
    name = *name != '\0' ? name : "Provider";
    for (size_t i = 0; i < LONGEST_NAME && name[i] != '\0'; i++) {
        unsigned char c = (unsigned char)name[i];
        result.text[i] = (char)(c < 0x80 && (isalnum(c) || c == '-') ? c : '_');
    }
    return result;
}

/* A session enables a provider by its control GUID, which several may share. */
static const etwkit_guid *enabling_guid(const etwkit_manifest_provider *provider)
{
    return provider->control_guid != NULL ? provider->control_guid : &provider->guid;
}

static id_list write_providers(const manifest_export *source)
{
    etwkit_pool *pool = source->run->pool;
    etwkit_map *guids = etwkit_map_new(pool);
    id_list ids = {0};
    for (size_t i = 0; i < source->provider_count; i++) {
        const etwkit_manifest_provider *provider = source->providers[i];
        char guid[ETWKIT_GUID_TEXT_SIZE];
        if (etwkit_map_add(guids, etwkit_guid_format(enabling_guid(provider), guid), provider) !=
            NULL) {
            continue;
        }
        const char *id =
            etwkit_pool_format(pool, "Provider%zu_%s", ids.count + 1, plain(provider->name).text);
        if (id != NULL && ETWKIT_APPEND(pool, &ids, id)) {
            write_format(source->run->out,
                         "    <EventProvider Id=\"%s\" Name=\"%s\" NonPagedMemory=\"true\"/>\n", id,
                         guid);
        }
    }
    return ids;
}

static void begin_profile(writer *out, const char *name, const char *mode)
{
    write_format(out,
                 "    <Profile Id=\"%s.Verbose.%s\" Name=\"%s\" Description=\"All events of %s\"\n"
                 "             DetailLevel=\"Verbose\" LoggingMode=\"%s\"",
                 name, mode, name, name, mode);
}

static void write_profiles(writer *out, const char *name, const id_list *ids)
{
    begin_profile(out, name, "File");
    write_format(out,
                 ">\n"
                 "      <Collectors>\n"
                 "        <EventCollectorId Value=\"Collector_%s\">\n"
                 "          <EventProviders>\n",
                 name);
    for (size_t i = 0; i < ids->count; i++) {
        write_format(out, "            <EventProviderId Value=\"%s\"/>\n", ids->items[i]);
    }
    write_text(out, "          </EventProviders>\n"
                    "        </EventCollectorId>\n"
                    "      </Collectors>\n"
                    "    </Profile>\n");
    begin_profile(out, name, "Memory");
    write_format(out, " Base=\"%s.Verbose.File\"/>\n", name);
}

static bool write_file(const manifest_export *source)
{
    writer *out = source->run->out;
    const plain_name name = plain(source->providers[0]->name);
    write_format(
        out,
        "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n"
        "<WindowsPerformanceRecorder Version=\"1.0\">\n"
        "  <Profiles>\n"
        "    <EventCollector Id=\"Collector_%s\" Name=\"%s events\">\n"
        "      <BufferSize Value=\"256\"/>\n"
        "      <Buffers Value=\"128\"/>\n"
        "    </EventCollector>\n"
        "    <!-- Every level and keyword is on. Only a driver needs NonPagedMemory. -->\n",
        name.text, name.text);
    id_list ids = write_providers(source);
    write_profiles(out, name.text, &ids);
    write_text(out, "  </Profiles>\n</WindowsPerformanceRecorder>\n");
    return true;
}

static etwkit_exit write_wprp(const etwkit_export *job)
{
    return export_from_manifest(job, write_file);
}

const etwkit_exporter export_manifest_wprp = {
    .size = sizeof(etwkit_exporter),
    .name = "wprp",
    .summary = "a profile that records the manifest's providers",
    .kind = ETWKIT_DOCUMENT_MANIFEST,
    .write = write_wprp,
};
