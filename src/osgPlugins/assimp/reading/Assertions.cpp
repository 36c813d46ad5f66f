// Debian builds Assimp with its assertions, and some of those are about the file, so a damaged model would end the
// application. Assimp 5.2 does not export its way to set a handler. But the dynamic linker prefers this definition to
// its own, unless the application has loaded Assimp by itself.

#include "osgPlugins/assimp/Job.h"

namespace Assimp
{
[[gnu::weak, gnu::visibility("default")]] void aiAssertViolation(const char* condition, const char*, int)
{
    throw osgPlugins::models::ModelError(std::string("the model is damaged: Assimp requires ") + condition);
}
} // namespace Assimp
