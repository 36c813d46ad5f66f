// What happens to a Shader's source on its way to a compiler, and to the compiler's log on the way back.
#pragma once

#include "osg/oldglsl/Translator.h"

#include <osg/DisplaySettings>

namespace osg::glsl
{
/// Each $NAME becomes the setting of that name, or nothing.
std::string substituteSettings(const std::string& source, const DisplaySettings& settings);

/// False if the shader has no type, which is reported, or requires a name that is not defined.
bool takesPart(const Shader& shader, State& state);

/// True if the composer wrote it, and so for the context's own language.
bool isComposed(const Shader& shader);
bool isComposed(const Program& program);

oldglsl::Unit unitOf(const Shader& shader, unsigned index, const std::string& defines, State& state);
/// The program may be null.
oldglsl::Target targetOf(const GLExtensions& gl, const Program* program);

/// 0, without an OpenGL error, for a stage that the context lacks.
GLuint createShader(const GLExtensions& gl, GLenum stage);

void startCompile(const GLExtensions& gl, GLuint handle, const std::string& source);
/// Waits for the driver.
bool hasCompiled(const GLExtensions& gl, GLuint handle);
bool compileSource(const GLExtensions& gl, GLuint handle, const std::string& source);
/// Reports a failure, in the names and line numbers of the shaders that the stage was made from.
bool compileTranslated(const GLExtensions& gl, GLuint handle, const oldglsl::TranslatedStage& stage, int version,
                       std::span<const ref_ptr<const Shader>> origins);

std::string failureMessage(const Shader& shader, std::string_view log);
} // namespace osg::glsl
