#include <OpenThreads/Version>

const char* OpenThreadsGetVersion() { return "3.3.1"; }
const char* OpenThreadsGetSOVersion() { return "21"; }
const char* OpenThreadsGetLibraryName() { return "OpenThreads"; }
