// Turns the shaders of a Program into GLSL that a core or ES context takes. Nothing here calls OpenGL.
#pragma once

#include "StageJoiner.h"

namespace osg::oldglsl
{
struct TranslatedStage
{
    Shader::Type stage;
    std::string header; ///< the version, extensions and precisions
    /// On ES, the header with which the body is desktop GLSL. That has the implicit conversions that ES lacks.
    std::string desktopHeader;
    std::string body;

    bool operator==(const TranslatedStage&) const = default;
};

struct Translation
{
    /// Empty if the shaders serve as they are.
    std::vector<TranslatedStage> stages;
    InitialValues initialValues;
    int version = 0;
    bool writesPointSize = false; ///< whatever GL_PROGRAM_POINT_SIZE says

    bool operator==(const Translation&) const = default;
};

/// The input of a vertex shader that the user declares.
struct VertexInput
{
    std::string name;
    int location; ///< -1 unless the source gives it
    unsigned columns;
};

/// One Program's shaders under one set of defines.
class Translator
{
public:
    Translator(Units units, Target target);

    const Units& units() const { return _units; }
    const Target& target() const { return _target; }
    std::vector<VertexInput> vertexInputs() const;

    /// `generated` has the stages that the Program lacks.
    Translation translate(const Variation& variation, const Units& generated = {}) const;

private:
    Units _units;
    Target _target;
    bool _isNative = true; ///< the context takes the source as it is
};
} // namespace osg::oldglsl
