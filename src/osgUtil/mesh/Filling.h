#pragma once

#include "Mesh.h"

namespace osgUtil::mesh
{

struct FillRule
{
    GLenum winding;    ///< one of GLU's rules
    osg::Vec3d normal; ///< zero for the side that the outlines face
    bool boundaryOnly;
};

struct Filling
{
    std::vector<Indices> pieces;  ///< one list of triangles, or loops if only the boundary is wanted
    std::vector<Blend> crossings; ///< one for each position that was appended
};

/// Fills outlines with GLU's tessellator, and appends the crossings to the positions that the outlines index.
/// Throws a Refusal if GLU fails or is missing.
Filling fillOutlines(const std::vector<Indices>& outlines, Positions& positions, const FillRule& rule);

} // namespace osgUtil::mesh
