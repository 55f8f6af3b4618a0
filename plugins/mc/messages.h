/* Message ids, which the binaries and the header share. */
#ifndef ETWKIT_MC_MESSAGES_H
#define ETWKIT_MC_MESSAGES_H

#include "mc/job.h"

#define MC_NO_MESSAGE UINT32_MAX

/* Gives an id to each string that is in use, and fills the job's `messages`. */
void mc_number_messages(mc_job *job);

/* MC_NO_MESSAGE if `string` is NULL. */
uint32_t mc_message_id(const mc_job *job, const etwkit_manifest_string *string);

/*
 * The string as a culture has it; failing that, as the first culture or the reference has it.
 * `culture` may be NULL. A manifest's own string replaces a predefined text of the same id.
 */
const etwkit_manifest_string *mc_message_string(const mc_job *job,
                                                const etwkit_manifest_culture *culture,
                                                const etwkit_manifest_string *string);

#endif
