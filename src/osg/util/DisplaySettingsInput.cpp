// How DisplaySettings are read from the environment and the command line. One table serves both, and the help.

#include "osg/util/Text.h"
#include "osg/util/WarnOnce.h"

#include <osg/ArgumentParser>
#include <osg/DisplaySettings>
#include <osg/os_utils>

#include <cmath>
#include <functional>

namespace osg
{

namespace
{
namespace input
{

using DS = DisplaySettings;
template<class T> using Words = std::vector<std::pair<std::string, T>>;

/// Turns text into the value of one setting.
struct Reader
{
    std::string validValues;
    std::function<bool(DS&, const std::string&)> read;
};

template<class T> std::string listOf(const Words<T>& words)
{
    std::string list = words.front().first;
    for (std::size_t i = 1; i < words.size(); ++i) list += (i + 1 < words.size() ? ", " : " or ") + words[i].first;
    return list;
}

template<class T> std::optional<T> lookUp(const Words<T>& words, std::string_view given)
{
    for (const auto& [word, value] : words)
        if (text::equalIgnoringCase(word, given)) return value;
    return std::nullopt;
}

/// `parse` gives an optional value.
template<class Setter, class Parse> Reader reader(std::string validValues, Setter set, Parse parse)
{
    return {std::move(validValues), [=](DS& settings, const std::string& given) {
                const auto value = parse(given);
                if (value) std::invoke(set, settings, *value);
                return value.has_value();
            }};
}

template<class T, class Setter> Reader choice(Setter set, const Words<T>& words)
{
    return reader(listOf(words), set, [words](const std::string& given) { return lookUp(words, given); });
}

/// For an enumeration whose values count from 0 in the order of the names.
template<class T> Reader choice(void (DS::*set)(T), std::string_view names)
{
    Words<T> words;
    for (const std::string& name : text::split(names)) words.emplace_back(name, static_cast<T>(words.size()));
    return choice(set, words);
}

Reader onOff(void (DS::*set)(bool)) { return choice(set, Words<bool>{{"on", true}, {"off", false}}); }

template<class T> Reader number(void (DS::*set)(T))
{
    return reader(std::is_integral_v<T> ? "a whole number" : "a number such as 0.5", set, [](const std::string& given) {
        const std::optional<T> value = text::toNumber<T>(given);
        return value && std::isfinite(*value) ? value : std::nullopt;
    });
}

template<class Setter> Reader anyText(std::string description, Setter set)
{
    return reader(std::move(description), set, [](const std::string& given) { return std::optional(given); });
}

Reader specialization()
{
    const Words<unsigned> words{{"full", DS::SPECIALIZE_ALL},      {"none", DS::SPECIALIZE_NONE},
                                {"lights", DS::SPECIALIZE_LIGHTS}, {"texenv", DS::SPECIALIZE_TEXTURE_ENVIRONMENT},
                                {"fog", DS::SPECIALIZE_FOG},       {"alphatest", DS::SPECIALIZE_ALPHA_TEST}};
    return reader("full, none, or a comma-separated list of lights, texenv, fog and alphatest",
                  &DS::setShaderSpecialization, [words](const std::string& given) -> std::optional<unsigned> {
                      unsigned mask = 0;
                      for (const std::string& word : text::split(given, ", \t"))
                      {
                          const std::optional<unsigned> bits = lookUp(words, word);
                          if (!bits) return std::nullopt;
                          mask |= *bits;
                      }
                      return mask;
                  });
}

/// Each word adds its buffers or, after ~, takes them away.
Reader attachments(void (DS::*set)(int))
{
    const Words<int> words{{"off", 0},
                           {"default", DS::DEFAULT_IMPLICIT_BUFFER_ATTACHMENT},
                           {"color", DS::IMPLICIT_COLOR_BUFFER_ATTACHMENT},
                           {"depth", DS::IMPLICIT_DEPTH_BUFFER_ATTACHMENT},
                           {"stencil", DS::IMPLICIT_STENCIL_BUFFER_ATTACHMENT}};
    return reader("a list of " + listOf(words) + ", each with an optional ~", set,
                  [words](const std::string& given) -> std::optional<int> {
                      int mask = DS::DEFAULT_IMPLICIT_BUFFER_ATTACHMENT;
                      for (const std::string& word : text::split(given, ",|+ \t"))
                      {
                          const bool remove = word.starts_with('~');
                          const std::optional<int> bits = lookUp(words, word.substr(remove));
                          if (!bits) return std::nullopt;
                          if (*bits == 0) mask = 0;
                          mask = remove ? mask & ~*bits : mask | *bits;
                      }
                      return mask;
                  });
}

Reader contextVersion()
{
    return reader("a version such as 3.3", &DS::setGLContextVersion, [](const std::string& given) {
        const bool valid = !given.empty() && given.find_first_not_of("0123456789.") == given.npos && given[0] != '.';
        return valid ? std::optional(given) : std::nullopt;
    });
}

Reader stereoMode()
{
    return choice(&DS::setStereoMode, "QUAD_BUFFER ANAGLYPHIC HORIZONTAL_SPLIT VERTICAL_SPLIT LEFT_EYE RIGHT_EYE "
                                      "HORIZONTAL_INTERLACE VERTICAL_INTERLACE CHECKERBOARD");
}

Reader vertexBufferHint()
{
    return choice(&DS::setVertexBufferHint,
                  Words<DS::VertexBufferHint>{{"NO_PREFERENCE", DS::NO_PREFERENCE},
                                              {"VERTEX_BUFFER_OBJECT", DS::VERTEX_BUFFER_OBJECT},
                                              {"VBO", DS::VERTEX_BUFFER_OBJECT},
                                              {"VERTEX_ARRAY_OBJECT", DS::VERTEX_ARRAY_OBJECT},
                                              {"VAO", DS::VERTEX_ARRAY_OBJECT}});
}

Reader shaderHint()
{
    return choice([](DS& settings, DS::ShaderHint hint) { settings.setShaderHint(hint); },
                  Words<DS::ShaderHint>{{"NONE", DS::SHADER_NONE},
                                        {"GL2", DS::SHADER_GL2},
                                        {"GLES2", DS::SHADER_GLES2},
                                        {"GL3", DS::SHADER_GL3},
                                        {"GLES3", DS::SHADER_GLES3}});
}

Reader profile()
{
    return choice(&DS::setContextProfile, Words<DS::ContextProfile>{{"compat", DS::COMPATIBILITY_CONTEXT},
                                                                    {"core", DS::CORE_CONTEXT},
                                                                    {"es3", DS::ES3_CONTEXT}});
}

void addKeystoneFiles(DS& settings, const std::string& list)
{
    for (const std::string& name : text::split(list, ":")) settings.getKeystoneFileNames().push_back(name);
    settings.setKeystoneHint(true);
}

struct Setting
{
    const char* variable;
    const char* option; ///< Null if only the environment has it.
    const char* purpose;
    Reader reader;

    std::string help() const { return std::string(purpose) + ": " + reader.validValues; }

    std::string complaint(const std::string& source, const std::string& given) const
    {
        return source + " is \"" + given + "\", but must be " + reader.validValues;
    }
};

std::vector<Setting> makeSettings()
{
    return {
        {"OSG_PROFILE", "--profile", "The kind of context", profile()},
        {"OSG_PIPELINE", nullptr, "What does the work of fixed function",
         choice(&DS::setPipeline, "automatic composed native")},
        {"OSG_SHADER_SPECIALIZATION", nullptr, "The state that is compiled into shaders", specialization()},
        {"OSG_BATCHING", nullptr, "Whether drawables may share a draw call", onOff(&DS::setBatching)},
        {"OSG_PROGRAM_CACHE", nullptr, "Where composed programs are kept between runs",
         anyText("a folder, or off", &DS::setProgramCache)},
        {"OSG_DISPLAY_TYPE", "--display", "The kind of display",
         choice(&DS::setDisplayType, "MONITOR POWERWALL REALITY_CENTER HEAD_MOUNTED_DISPLAY")},
        {"OSG_STEREO", nullptr, "Stereo", onOff(&DS::setStereo)},
        {"OSG_STEREO_MODE", nullptr, "The kind of stereo", stereoMode()},
        {"OSG_EYE_SEPARATION", nullptr, "Metres between the eyes", number(&DS::setEyeSeparation)},
        {"OSG_SCREEN_WIDTH", nullptr, "The screen's width in metres", number(&DS::setScreenWidth)},
        {"OSG_SCREEN_HEIGHT", nullptr, "The screen's height in metres", number(&DS::setScreenHeight)},
        {"OSG_SCREEN_DISTANCE", nullptr, "Metres from the eyes to the screen", number(&DS::setScreenDistance)},
        {"OSG_SPLIT_STEREO_HORIZONTAL_EYE_MAPPING", nullptr, "The left eye's side",
         choice(&DS::setSplitStereoHorizontalEyeMapping, "LEFT_EYE_LEFT_VIEWPORT LEFT_EYE_RIGHT_VIEWPORT")},
        {"OSG_SPLIT_STEREO_VERTICAL_EYE_MAPPING", nullptr, "The left eye's half",
         choice(&DS::setSplitStereoVerticalEyeMapping, "LEFT_EYE_TOP_VIEWPORT LEFT_EYE_BOTTOM_VIEWPORT")},
        {"OSG_SPLIT_STEREO_HORIZONTAL_SEPARATION", nullptr, "Pixels between the sides",
         number(&DS::setSplitStereoHorizontalSeparation)},
        {"OSG_SPLIT_STEREO_VERTICAL_SEPARATION", nullptr, "Pixels between the halves",
         number(&DS::setSplitStereoVerticalSeparation)},
        {"OSG_SPLIT_STEREO_AUTO_ADJUST_ASPECT_RATIO", nullptr, "Whether split stereo corrects the aspect ratio",
         onOff(&DS::setSplitStereoAutoAdjustAspectRatio)},
        {"OSG_USE_SCENEVIEW_FOR_STEREO", nullptr, "Whether one camera draws both eyes",
         onOff(&DS::setUseSceneViewForStereoHint)},
        {"OSG_MAX_NUMBER_OF_GRAPHICS_CONTEXTS", nullptr, "The contexts to make room for",
         number(&DS::setMaxNumberOfGraphicsContexts)},
        {"OSG_COMPILE_CONTEXTS", nullptr, "Background contexts for compiling", onOff(&DS::setCompileContextsHint)},
        {"OSG_SERIALIZE_DRAW_DISPATCH", "--serialize-draw", "Whether contexts draw one at a time",
         onOff(&DS::setSerializeDrawDispatch)},
        {"OSG_NUM_DATABASE_THREADS", "--num-db-threads", "Threads for paging",
         number(&DS::setNumOfDatabaseThreadsHint)},
        {"OSG_NUM_HTTP_DATABASE_THREADS", "--num-http-threads", "Of those, the threads for remote files",
         number(&DS::setNumOfHttpDatabaseThreadsHint)},
        {"OSG_MULTI_SAMPLES", "--samples", "Samples for each pixel", number(&DS::setNumMultiSamples)},
        {"OSG_TEXTURE_POOL_SIZE", "--texture-pool-size", "Bytes of textures to keep",
         number(&DS::setMaxTexturePoolSize)},
        {"OSG_BUFFER_OBJECT_POOL_SIZE", "--buffer-object-pool-size", "Bytes of buffers to keep",
         number(&DS::setMaxBufferObjectPoolSize)},
        {"OSG_IMPLICIT_BUFFER_ATTACHMENT_RENDER_MASK", "--implicit-buffer-attachment-render-mask",
         "What a framebuffer gets without asking", attachments(&DS::setImplicitBufferAttachmentRenderMask)},
        {"OSG_IMPLICIT_BUFFER_ATTACHMENT_RESOLVE_MASK", "--implicit-buffer-attachment-resolve-mask",
         "What a resolve framebuffer gets without asking", attachments(&DS::setImplicitBufferAttachmentResolveMask)},
        {"OSG_GL_VERSION", nullptr, "Another name for OSG_GL_CONTEXT_VERSION", contextVersion()},
        {"OSG_GL_CONTEXT_VERSION", "--gl-version", "The OpenGL version to ask for", contextVersion()},
        {"OSG_GL_CONTEXT_FLAGS", "--gl-flags", "The context's flag bits", number(&DS::setGLContextFlags)},
        {"OSG_GL_CONTEXT_PROFILE_MASK", "--gl-profile-mask", "The context's profile bits",
         number(&DS::setGLContextProfileMask)},
        {"OSG_SWAP_METHOD", "--swap-method", "How buffers are swapped",
         choice(&DS::setSwapMethod, "DEFAULT EXCHANGE COPY UNDEFINED")},
        {"OSG_SYNC_SWAP_BUFFERS", nullptr, "Whether a swap waits for the frame before",
         choice(&DS::setSyncSwapBuffers, Words<unsigned>{{"on", 1}, {"off", 0}, {"1", 1}, {"0", 0}})},
        {"OSG_VERTEX_BUFFER_HINT", nullptr, "Where vertices should be kept", vertexBufferHint()},
        {"OSG_SHADER_HINT", nullptr, "The GLSL that applications should write", shaderHint()},
        {"OSG_TEXT_SHADER_TECHNIQUE", nullptr, "How text is drawn",
         anyText("a technique's name", &DS::setTextShaderTechnique)},
        {"OSG_KEYSTONE_FILES", "--keystone", "Keystone corrections",
         anyText("file names separated by colons", addKeystoneFiles)},
        {"OSG_KEYSTONE", nullptr, "Keystone correction", onOff(&DS::setKeystoneHint)},
        {"OSG_MENUBAR_BEHAVIOR", "--menubar-behavior", "The menu bar on macOS",
         choice(&DS::setOSXMenubarBehavior, "AUTO_HIDE FORCE_HIDE FORCE_SHOW")},
        {"OSG_NvOptimusEnablement", nullptr, "1 prefers a laptop's discrete GPU", number(&DS::setNvOptimusEnablement)},
    };
}

const std::vector<Setting>& settings()
{
    static const auto* table = new std::vector<Setting>(makeSettings());
    return *table;
}

/// An option that takes no value.
struct Switch
{
    const char* option;
    const char* help;
    void (*apply)(DS&);
};

constexpr Switch switches[] = {
    {"--rgba", "Ask for an alpha channel", [](DS& ds) { ds.setMinimumNumAlphaBits(1); }},
    {"--stencil", "Ask for a stencil buffer", [](DS& ds) { ds.setMinimumNumStencilBits(1); }},
    {"--accum-rgb", "Ask for an accumulation buffer", [](DS& ds) { ds.setMinimumNumAccumBits(8, 8, 8, 0); }},
    {"--accum-rgba", "Ask for one with alpha", [](DS& ds) { ds.setMinimumNumAccumBits(8, 8, 8, 8); }},
    {"--cc", "Compile in background contexts", [](DS& ds) { ds.setCompileContextsHint(true); }},
    {"--sync", "Make each swap wait for the frame before", [](DS& ds) { ds.setSyncSwapBuffers(1); }},
    {"--keystone-on", "Correct for keystone", [](DS& ds) { ds.setKeystoneHint(true); }},
    {"--keystone-off", "Do not correct for keystone", [](DS& ds) { ds.setKeystoneHint(false); }},
};

[[maybe_unused]] const bool variablesDescribed = [] {
    for (const Setting& setting : settings())
        ApplicationUsage::instance()->addEnvironmentalVariable(std::string(setting.variable) + " <value>",
                                                               setting.help());
    return true;
}();

void describeOptions(ApplicationUsage& usage)
{
    for (const Setting& setting : settings())
        if (setting.option) usage.addCommandLineOption(std::string(setting.option) + " <value>", setting.help());
    for (const Switch& flag : switches) usage.addCommandLineOption(flag.option, flag.help);
    usage.addCommandLineOption("--stereo [mode]", "Draw in stereo. The mode is ON, OFF, " + stereoMode().validValues);
}

/// The word after --stereo is optional, so one that is not a mode is left for others.
void readStereo(DS& ds, ArgumentParser& arguments)
{
    for (int pos = arguments.find("--stereo"); pos > 0; pos = arguments.find("--stereo"))
    {
        ds.setStereo(true);
        const std::string next = pos + 1 < arguments.argc() ? arguments[pos + 1] : "";
        const bool hasMode = stereoMode().read(ds, next) || onOff(&DS::setStereo).read(ds, next);
        arguments.remove(pos, hasMode ? 2 : 1);
    }
}

} // namespace input

} // namespace

void DisplaySettings::readEnvironmentalVariables()
{
    for (const input::Setting& setting : input::settings())
    {
        const std::string given(text::trimmed(getEnvVar(setting.variable)));
        if (!given.empty() && !setting.reader.read(*this, given)) warnOnce(setting.complaint(setting.variable, given));
    }
}

void DisplaySettings::readCommandLine(ArgumentParser& arguments)
{
    if (_application.empty()) _application = arguments.getApplicationName();
    if (arguments.getApplicationUsage()) input::describeOptions(*arguments.getApplicationUsage());

    input::readStereo(*this, arguments);
    for (const input::Setting& setting : input::settings())
        for (std::string given; setting.option && arguments.read(setting.option, given);)
            if (!setting.reader.read(*this, given)) arguments.reportError(setting.complaint(setting.option, given));
    for (const input::Switch& flag : input::switches)
        while (arguments.read(flag.option)) flag.apply(*this);
}

} // namespace osg
