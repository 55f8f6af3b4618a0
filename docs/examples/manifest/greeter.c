/* Writes one event through the macros that etwkit mc makes of greeter.man. */
#include "greeter.h"

int main(void)
{
    if (EventRegisterExample_Greeter() != 0) {
        return 1;
    }
    EventWriteGreeted(L"world", 3);
    EventUnregisterExample_Greeter();
    return 0;
}
