#pragma once

#include "ProgramInputs.h"

#include <span>

namespace osg::pipeline
{
/// How one uniform, or one numbered family, is filled from State.
struct UniformLayout
{
    const char* name;
    unsigned count;    ///< 0 if the name takes no number
    unsigned parts[2]; ///< what it is made from; a family's member adds its number to both
    ProgramInputs::Upload upload;
};

std::span<const UniformLayout> uniformLayouts();

/// The inverse transpose of the upper left 3x3.
Matrix3 normalMatrixOf(const Matrix& modelView);
} // namespace osg::pipeline
