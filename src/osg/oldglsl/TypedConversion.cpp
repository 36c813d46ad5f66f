#include "TypedConversion.h"

#include <dlfcn.h>

namespace osg::oldglsl
{
namespace
{
struct ConversionModule
{
    /// It lies beside this library, and stays loaded.
    ConversionModule()
    {
        static const char anchor = 0;
        Dl_info library{};
        std::string path = dladdr(&anchor, &library) && library.dli_fname ? library.dli_fname : "";
        path.erase(path.rfind('/') + 1).append("libosgGlslToEs.so");
        if (void* module = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL))
            convert = reinterpret_cast<decltype(convert)>(dlsym(module, "osgConvertGlslToEs"));
        if (!convert) error = dlerror();
    }

    decltype(&osgConvertGlslToEs) convert = nullptr;
    std::string error;
};
} // namespace

TypedConversion convertWithTypes(Shader::Type stage, const std::string& desktopSource, int esVersion)
{
    static const ConversionModule module;
    TypedConversion result{TypedConversion::Outcome::Unavailable, module.error};
    if (module.convert) module.convert(stage, desktopSource.c_str(), esVersion, &result);
    return result;
}
} // namespace osg::oldglsl
