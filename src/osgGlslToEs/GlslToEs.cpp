// Desktop GLSL to GLSL ES by way of SPIR-V, in which every conversion is explicit.
#include "osg/oldglsl/TypedConversion.h"

#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>
#include <spirv_cross_c.h>

#include <memory>
#include <mutex>

namespace
{
using osg::oldglsl::TypedConversion;
using Outcome = TypedConversion::Outcome;

EShLanguage languageOf(osg::Shader::Type stage)
{
    switch (stage)
    {
    case osg::Shader::VERTEX: return EShLangVertex;
    case osg::Shader::TESSCONTROL: return EShLangTessControl;
    case osg::Shader::TESSEVALUATION: return EShLangTessEvaluation;
    case osg::Shader::GEOMETRY: return EShLangGeometry;
    case osg::Shader::COMPUTE: return EShLangCompute;
    default: return EShLangFragment;
    }
}

/// Empty if the source has an error, which is then in the log.
std::vector<unsigned> compileToSpirv(EShLanguage language, const char* source, std::string& log)
{
    glslang::TShader shader(language);
    shader.setStrings(&source, 1);
    shader.setEnvInput(glslang::EShSourceGlsl, language, glslang::EShClientOpenGL, 100);
    shader.setEnvClient(glslang::EShClientOpenGL, glslang::EShTargetOpenGL_450);
    shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_0);
    // These only excuse the source from having locations. None is assigned, so the stages still meet by name.
    shader.setAutoMapLocations(true);
    shader.setAutoMapBindings(true);

    glslang::TProgram program;
    program.addShader(&shader);
    std::vector<unsigned> words;
    if (shader.parse(GetDefaultResources(), 330, false, EShMsgSpvRules) && program.link(EShMsgSpvRules))
        glslang::GlslangToSpv(*program.getIntermediate(language), words);
    log = std::string(shader.getInfoLog()) + program.getInfoLog();
    return words;
}

TypedConversion writeAsEs(const std::vector<unsigned>& words, int version)
{
    spvc_context context = nullptr;
    if (spvc_context_create(&context) != SPVC_SUCCESS) return {Outcome::Unsupported, {}};
    const std::unique_ptr<spvc_context_s, decltype(&spvc_context_destroy)> owner(context, spvc_context_destroy);

    spvc_parsed_ir module = nullptr;
    spvc_compiler compiler = nullptr;
    spvc_compiler_options options = nullptr;
    if (spvc_context_parse_spirv(context, words.data(), words.size(), &module) != SPVC_SUCCESS ||
        spvc_context_create_compiler(context, SPVC_BACKEND_GLSL, module, SPVC_CAPTURE_MODE_TAKE_OWNERSHIP, &compiler) !=
            SPVC_SUCCESS ||
        spvc_compiler_create_compiler_options(compiler, &options) != SPVC_SUCCESS)
        return {Outcome::Unsupported, {}};

    spvc_compiler_options_set_uint(options, SPVC_COMPILER_OPTION_GLSL_VERSION, version);
    for (const spvc_compiler_option option :
         {SPVC_COMPILER_OPTION_GLSL_ES, SPVC_COMPILER_OPTION_GLSL_ES_DEFAULT_FLOAT_PRECISION_HIGHP,
          SPVC_COMPILER_OPTION_GLSL_ES_DEFAULT_INT_PRECISION_HIGHP})
        spvc_compiler_options_set_bool(options, option, SPVC_TRUE);
    const char* text = nullptr;
    if (spvc_compiler_install_compiler_options(compiler, options) != SPVC_SUCCESS ||
        spvc_compiler_compile(compiler, &text) != SPVC_SUCCESS)
        return {Outcome::Unsupported, {}};
    return {Outcome::Converted, text};
}
} // namespace

extern "C" void osgConvertGlslToEs(osg::Shader::Type stage, const char* desktopSource, int esVersion,
                                   TypedConversion* result)
{
    // Each context may have a draw thread, and glslang shares its tables between them.
    static std::mutex mutex;
    const std::lock_guard lock(mutex);
    [[maybe_unused]] static const bool isInitialized = glslang::InitializeProcess();

    std::string log;
    const std::vector<unsigned> words = compileToSpirv(languageOf(stage), desktopSource, log);
    *result = words.empty() ? TypedConversion{Outcome::Invalid, log} : writeAsEs(words, esVersion);
}
