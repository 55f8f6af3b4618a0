/* The files of this folder, as the build embeds them. */
#ifndef ETWKIT_REGIONS_PAGE_H
#define ETWKIT_REGIONS_PAGE_H

extern const char roi_page_html[];
extern const char roi_page_css[];
extern const char roi_page_js[];

#endif
