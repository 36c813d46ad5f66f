// A Shader's code by phase.
#pragma once

#include <osg/ShaderMode>

namespace osg
{
namespace composition
{
using Phase = ShaderMode::Phase;

#ifdef OSG_COMPOSED_VERSION
inline std::string codeOf(const Shader& shader, Phase phase) { return shader.getCode(phase); }
inline void setCode(Shader& shader, Phase phase, const std::string& code) { shader.setCode(phase, code); }
inline void addCode(Shader& shader, Phase phase, const std::string& code) { shader.addCode(phase, code); }
inline const Shader::CodeInjectionMap& injectionsOf(const Shader& shader) { return shader.getCodeInjectionMap(); }
#else
OSG_EXPORT std::string codeOf(const Shader& shader, Phase phase);
OSG_EXPORT void setCode(Shader& shader, Phase phase, const std::string& code);
/// Appends, on a new line.
OSG_EXPORT void addCode(Shader& shader, Phase phase, const std::string& code);
/// The code that was added by position.
OSG_EXPORT Shader::CodeInjectionMap injectionsOf(const Shader& shader);
#endif
} // namespace composition
} // namespace osg
