#pragma once

#include "Mesh.h"

namespace osgUtil::mesh
{

/// Collapses edges in the TRIANGLES parts of a mesh. Each attempt starts from the original.
class Collapser
{
public:
    struct Attempt
    {
        Parts parts;
        unsigned triangles = 0;
        float error = 0;
    };

    /// There is a position for each vertex. Vertices at the pinned positions stay.
    Collapser(const Parts& parts, const Positions& positions, const Positions& pinned);

    /// The parts share the target by their sizes.
    Attempt attempt(unsigned targetTriangles, float maximumError) const;

private:
    /// A part with vertex numbers of its own.
    struct Patch
    {
        Part part;
        Indices origins;
        std::vector<osg::Vec3> positions;
    };

    std::vector<Patch> _patches;
    unsigned _triangles;
};

unsigned countTriangles(const Parts& parts);

} // namespace osgUtil::mesh
