// Finding the addresses of OpenGL functions.

#include "osg/gl/Features.h"
#include "osg/util/Text.h"

#include <dlfcn.h>

namespace osg
{

namespace
{

using AddressLookup = void* (*)(const char*);

/// The window system's own lookup. It is found at run time, so that a program needs only the system that it uses.
AddressLookup currentAddressLookup()
{
    AddressLookup lookup = nullptr;
    if (void* egl = dlopen("libEGL.so.1", RTLD_LAZY | RTLD_NOLOAD))
    {
        const auto currentContext = convertPointerType<void* (*)()>(dlsym(egl, "eglGetCurrentContext"));
        if (currentContext && currentContext()) convertPointer(lookup, dlsym(egl, "eglGetProcAddress"));
        dlclose(egl);
    }
    if (lookup) return lookup;

    static void* const glx = dlopen("libGL.so.1", RTLD_LAZY);
    if (glx && convertPointer(lookup, dlsym(glx, "glXGetProcAddressARB"))) return lookup;
    return [](const char* name) { return dlsym(RTLD_DEFAULT, name); };
}

void* addressOf(const GLExtensions& context, AddressLookup lookup, const gl::Feature& feature, std::string name)
{
    std::optional<std::string> suffix = gl::suffixFor(context, feature);
    // No flag tells applications whether they may call these, so they get the driver's own refusal and not a crash.
    if (!suffix && &feature == &gl::features::BindlessTextures) suffix = "ARB";
    if (!suffix) return nullptr;

    // Two members are spelled differently from their functions.
    if (name.ends_with("uiv64")) name.replace(name.size() - 5, 5, "ui64v");
    return lookup((name + *suffix).c_str());
}

} // namespace

void* getGLExtensionFuncPtr(const char* funcName) { return currentAddressLookup()(funcName); }

void* getGLExtensionFuncPtr(const char* funcName, const char* fallbackFuncName)
{
    void* address = getGLExtensionFuncPtr(funcName);
    return address ? address : getGLExtensionFuncPtr(fallbackFuncName);
}

void* getGLExtensionFuncPtr(const char* funcName1, const char* funcName2, const char* funcName3)
{
    void* address = getGLExtensionFuncPtr(funcName1);
    return address ? address : getGLExtensionFuncPtr(funcName2, funcName3);
}

std::optional<std::string> gl::suffixFor(const GLExtensions& context, const Feature& feature)
{
    if (feature.needsCompatibility && !context.isCompatibilityProfile) return std::nullopt;
    if (context.glVersion >= (context.isEsProfile ? feature.esVersion : feature.desktopVersion)) return "";

    for (const std::string& entry : text::split(feature.extensions))
    {
        const std::vector<std::string> parts = text::split(entry, ":");
        if (context.hasExtension(parts[0])) return parts.size() > 1 ? parts[1] : "";
    }
    return std::nullopt;
}

void gl::loadFunctions(GLExtensions& context)
{
    // With glvnd every name has an address, so it is the feature that decides whether a function exists.
    const AddressLookup lookup = currentAddressLookup();
    const auto find = [&](const Feature& feature, const char* name) {
        return addressOf(context, lookup, feature, name);
    };
#define LOAD_FUNCTION(feature, name, Type) context.name = reinterpret_cast<Type>(find(features::feature, #name));
    OSG_GL_FUNCTIONS(LOAD_FUNCTION)
#undef LOAD_FUNCTION
}

} // namespace osg
