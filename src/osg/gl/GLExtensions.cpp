#include <osg/GLExtensions>

#include "osg/gl/Features.h"
#include "osg/util/Text.h"

#include <osg/ApplicationUsage>
#include <osg/os_utils>
#include <osg/ref_ptr>

#include <mutex>

namespace osg
{

namespace
{

const ApplicationUsageProxy disableUsage(ApplicationUsage::ENVIRONMENTAL_VARIABLE, "OSG_GL_EXTENSION_DISABLE <list>",
                                         "OpenGL extensions to treat as absent");

struct ExtensionsByContext
{
    std::mutex mutex;
    std::map<unsigned int, ref_ptr<GLExtensions>> entries;
};

ExtensionsByContext& extensionsByContext()
{
    static auto* table = new ExtensionsByContext;
    return *table;
}

std::string_view glText(const GLubyte* text) { return text ? reinterpret_cast<const char*>(text) : ""; }

/// The first number in a text such as "OpenGL ES 3.2 Mesa 22.3".
float versionIn(std::string_view description)
{
    float version = 0.0f;
    description.remove_prefix(std::min(description.find_first_of("0123456789"), description.size()));
    std::from_chars(description.data(), description.data() + description.size(), version, std::chars_format::fixed);
    return version;
}

std::vector<std::string> offeredExtensions(float version)
{
    PFNGLGETSTRINGIPROC getName = nullptr;
    if (version < 3.0f || !setGLExtensionFuncPtr(getName, "glGetStringi"))
        return text::split(glText(glGetString(GL_EXTENSIONS)));

    GLint count = 0;
    glGetIntegerv(GL_NUM_EXTENSIONS, &count);
    std::vector<std::string> names;
    names.reserve(count);
    for (GLint i = 0; i < count; ++i) names.emplace_back(glText(getName(GL_EXTENSIONS, i)));
    return names;
}

void removeDisabledExtensions(std::vector<std::string>& names)
{
    const std::string_view renderer = glText(glGetString(GL_RENDERER));
    for (const std::string& rule : text::split(getGLExtensionDisableString(), ";"))
    {
        const std::size_t colon = rule.find(':');
        const bool forOneRenderer = colon != rule.npos;
        if (forOneRenderer && renderer.find(text::trimmed(rule.substr(0, colon))) == renderer.npos) continue;
        for (const std::string& name : text::split(rule.substr(forOneRenderer ? colon + 1 : 0), " \t,"))
            std::erase(names, name);
    }
}

GLExtensions::Profile detectProfile(const GLExtensions& context)
{
    if (glText(glGetString(GL_VERSION)).starts_with("OpenGL ES")) return GLExtensions::ES_PROFILE;
    if (context.glVersion < 3.0f) return GLExtensions::COMPATIBILITY_PROFILE;

    // A forward-compatible context lacks fixed function whatever its version, and 3.1 has no profile mask.
    GLint flags = 0, mask = 0;
    glGetIntegerv(GL_CONTEXT_FLAGS, &flags);
    if (context.glVersion >= 3.2f) glGetIntegerv(GL_CONTEXT_PROFILE_MASK, &mask);
    const bool core = (flags & GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT) || (mask & GL_CONTEXT_CORE_PROFILE_BIT) ||
                      (context.glVersion == 3.1f && !context.hasExtension("GL_ARB_compatibility"));
    return core ? GLExtensions::CORE_PROFILE : GLExtensions::COMPATIBILITY_PROFILE;
}

bool readInfoLog(PFNGLGETPROGRAMIVPROC getParameter, PFNGLGETPROGRAMINFOLOGPROC getLog, GLuint object, std::string& log)
{
    GLint length = 0;
    if (getParameter) getParameter(object, GL_INFO_LOG_LENGTH, &length);
    if (length <= 1) return false;
    log.resize(length);
    getLog(object, length, &length, log.data());
    log.resize(length);
    return length > 0;
}

bool findLocation(PFNGLGETATTRIBLOCATIONPROC getLocation, GLuint program, const char* name, GLuint& slot)
{
    const GLint location = getLocation && program ? getLocation(program, name) : -1;
    if (location >= 0) slot = static_cast<GLuint>(location);
    return location >= 0;
}

} // namespace

float getGLVersionNumber() { return versionIn(glText(glGetString(GL_VERSION))); }

bool isExtensionInExtensionString(const char* extension, const char* extensionString)
{
    return extension && extensionString && std::ranges::count(text::split(extensionString), extension) > 0;
}

bool isGLExtensionSupported(unsigned int contextID, const char* extension)
{
    return GLExtensions::Get(contextID, true)->hasExtension(extension);
}

bool isGLExtensionSupported(unsigned int contextID, const char* extension1, const char* extension2)
{
    return isGLExtensionSupported(contextID, extension1) || isGLExtensionSupported(contextID, extension2);
}

bool isGLExtensionOrVersionSupported(unsigned int contextID, const char* extension, float requiredGlVersion)
{
    return GLExtensions::Get(contextID, true)->glVersion >= requiredGlVersion ||
           isGLExtensionSupported(contextID, extension);
}

std::string& getGLExtensionDisableString()
{
    static std::string rules = getEnvVar("OSG_GL_EXTENSION_DISABLE");
    return rules;
}

void setGLExtensionDisableString(const std::string& disableString) { getGLExtensionDisableString() = disableString; }

GLExtensions::GLExtensions(unsigned int in_contextID) : contextID(in_contextID), glVersion(getGLVersionNumber())
{
    if (glVersion == 0.0f) return;

    _sortedExtensions = offeredExtensions(glVersion);
    removeDisabledExtensions(_sortedExtensions);
    std::ranges::sort(_sortedExtensions);

    profile = detectProfile(*this);
    isCompatibilityProfile = profile == COMPATIBILITY_PROFILE;
    isCoreProfile = profile == CORE_PROFILE;
    isEsProfile = profile == ES_PROFILE;
    if (glVersion >= 2.0f) glslLanguageVersion = versionIn(glText(glGetString(GL_SHADING_LANGUAGE_VERSION)));

    gl::loadFunctions(*this);
    gl::detectCapabilities(*this);
}

GLExtensions::~GLExtensions() = default;

GLExtensions* GLExtensions::Get(unsigned int in_contextID, bool createIfNotInitalized)
{
    ExtensionsByContext& table = extensionsByContext();
    const std::lock_guard lock(table.mutex);
    ref_ptr<GLExtensions>& entry = table.entries[in_contextID];

    // One that was made before the context was current knows nothing, and is replaced as soon as can be.
    if (createIfNotInitalized && (!entry || (entry->glVersion == 0.0f && getGLVersionNumber() > 0.0f)))
        entry = new GLExtensions(in_contextID);
    return entry.get();
}

void GLExtensions::Set(unsigned int in_contextID, GLExtensions* extensions)
{
    ExtensionsByContext& table = extensionsByContext();
    const std::lock_guard lock(table.mutex);
    table.entries[in_contextID] = extensions;
}

bool GLExtensions::hasExtension(const std::string& name) const
{
    return std::ranges::binary_search(_sortedExtensions, name);
}

GLuint GLExtensions::getCurrentProgram() const
{
    GLint program = 0;
    if (isGlslSupported) glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    return static_cast<GLuint>(program);
}

bool GLExtensions::getProgramInfoLog(GLuint program, std::string& result) const
{
    return readInfoLog(glGetProgramiv, glGetProgramInfoLog, program, result);
}

bool GLExtensions::getShaderInfoLog(GLuint shader, std::string& result) const
{
    return readInfoLog(glGetShaderiv, glGetShaderInfoLog, shader, result);
}

bool GLExtensions::getAttribLocation(const char* attribName, GLuint& slot) const
{
    return findLocation(glGetAttribLocation, getCurrentProgram(), attribName, slot);
}

bool GLExtensions::getFragDataLocation(const char* fragDataName, GLuint& slot) const
{
    return findLocation(glGetFragDataLocation, getCurrentProgram(), fragDataName, slot);
}

void GLExtensions::debugObjectLabel(GLenum identifier, GLuint name, const std::string& label) const
{
    // Every context takes labels of fewer than 256 characters.
    const auto length = static_cast<GLsizei>(std::min<std::size_t>(label.size(), 255));
    if (glObjectLabel && length > 0) glObjectLabel(identifier, name, length, label.c_str());
}

bool GLExtensions::isNonPowerOfTwoTextureSupported(GLenum filter) const
{
    const bool mipmapped = filter != GL_NEAREST && filter != GL_LINEAR;
    return mipmapped ? isNonPowerOfTwoTextureMipMappedSupported : isNonPowerOfTwoTextureNonMipMappedSupported;
}

} // namespace osg
