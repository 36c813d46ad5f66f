#include <osg/ShaderGenerator>

#include "osg/shaders/GlslText.h"

#include <osg/ApplicationUsage>
#include <osg/os_utils>

#include <iostream>
#include <locale>

namespace osg
{
namespace
{
const ApplicationUsageProxy dumpUsage(ApplicationUsage::ENVIRONMENTAL_VARIABLE, "OSG_SHADER_DUMP <on|off>",
                                      "Print each generated program with its tree of modes.");
}

ShaderGenerator::ShaderGenerator()
{
    std::string setting;
    getEnvVar("OSG_SHADER_DUMP", setting);
    for (char& letter : setting) letter = std::tolower(letter, std::locale::classic());
    if (!setting.empty() && setting != "off" && setting != "0") _dumpStream = &std::cout;
}

ShaderGenerator::ShaderGenerator(const ShaderGenerator& other, const CopyOp& copyop)
    : ShaderComposer(other, copyop), _dumpStream(other._dumpStream)
{}

void ShaderGenerator::dump(const ShaderAssembly& assembly, std::ostream& out)
{
    out << "Modes:\n" << assembly.getModeTree();
    for (unsigned i = 0; i < assembly.getNumShaders(); ++i)
    {
        const Shader& shader = *assembly.getShader(i);
        out << shader.getTypename() << " shader:\n" << glsl::numberLines(shader.getShaderSource());
    }
    out << std::flush;
}

void ShaderGenerator::assembled(const ShaderAssembly& assembly)
{
    if (!_dumpStream) return;
#ifdef OSG_COMPOSED_VERSION
    *_dumpStream << "Generated program " << getCounters().programsMade << '\n';
#endif
    dump(assembly, *_dumpStream);
}
} // namespace osg
