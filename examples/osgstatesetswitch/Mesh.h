#pragma once

#include <osg/Geometry>

#include <array>

namespace island
{

/// What glsl/walls.glsl draws on a face.
enum class Pattern
{
    Plain,
    Windows,
    Tiles,
    Planks
};

/// Gathers shapes into one Geometry, in world coordinates.
class Mesh
{
public:
    /// Radius and height, from the bottom up.
    using Outline = std::vector<osg::Vec2>;

    /// Where the shapes that follow go, and their colour in linear light.
    osg::Matrixf placement;
    osg::Vec3 color{1, 1, 1};

    /// Adds one vertex as it is, with no placement.
    void addVertex(const osg::Vec3& position, const osg::Vec3& normal, const osg::Vec3& texCoord = {});

    /// Makes triangles of the last vertices, which were added row by row.
    void joinGrid(unsigned columns, unsigned rows);

    /// The corners run anticlockwise from the lower left one. The pattern repeats as often as given.
    void addFace(const std::array<osg::Vec3, 4>& corners, Pattern pattern = Pattern::Plain,
                 const osg::Vec2& repeats = {});

    /// Stands on the base, with half the size to each side of it. The pattern is on its four sides.
    void addBox(const osg::Vec3& base, const osg::Vec3& size, Pattern pattern = Pattern::Plain);

    /// Turns the outline about the z axis. Roughness moves each vertex by up to that part of its radius.
    void addTurned(const Outline& outline, unsigned sides, float roughness = 0);

    /// A rough ellipsoid.
    void addLump(const osg::Vec3& center, const osg::Vec3& radii, float roughness);

    osg::ref_ptr<osg::Geometry> finish() const;

private:
    osg::ref_ptr<osg::Vec3Array> _positions = new osg::Vec3Array, _normals = new osg::Vec3Array,
                                 _colors = new osg::Vec3Array, _texCoords = new osg::Vec3Array;
    osg::ref_ptr<osg::DrawElementsUInt> _triangles = new osg::DrawElementsUInt(GL_TRIANGLES);
};

/// Turns about the vertical by an angle in radians, then moves.
osg::Matrixf placeAt(const osg::Vec3& position, float heading = 0);

} // namespace island
