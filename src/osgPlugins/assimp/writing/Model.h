#pragma once

// What the formats can hold of a scene graph.

#include "osgPlugins/assimp/Conventions.h"
#include "osgPlugins/assimp/Job.h"

#include <osg/Node>
#include <osg/PrimitiveSet>
#include <osg/Texture>

namespace osgPlugins::models
{
/// The state that a mesh is drawn with.
struct Look
{
    std::string name;
    /// False if neither a Material, one colour for all nor a texture applies.
    bool isGiven = false;
    osg::Vec4 ambient{0.2f, 0.2f, 0.2f, 1}, diffuse = white, specular = black, emission = black;
    float shininess = 0;
    const osg::Texture* texture = nullptr;
    bool isBlended = false, isUnlit = false, isCulled = false;
    std::optional<float> alphaCutoff;

    bool operator==(const Look&) const = default;
};

/// Every vertex is used. An array other than the positions may be empty.
struct Mesh
{
    std::string name;
    osg::PrimitiveSet::Mode mode = osg::PrimitiveSet::TRIANGLES; ///< Or LINES, or POINTS
    std::size_t look = 0;
    std::vector<unsigned> indices;
    std::vector<osg::Vec3> positions, normals;
    std::vector<osg::Vec4> colors;
    std::vector<osg::Vec2> uvs;

    unsigned cornersPerFace() const { return mode == GL_TRIANGLES ? 3 : mode == GL_LINES ? 2 : 1; }
};

struct Part
{
    std::string name;
    osg::Matrix matrix;
    std::vector<std::size_t> meshes;
    std::vector<Part> children;
};

struct Model
{
    Part root;
    std::vector<Mesh> meshes;
    std::vector<Look> looks;

    /// Gives each mesh a copy for each of its places, moved there and then by `axes`. The root is left to hold all.
    void flatten(const osg::Matrix& axes);
};

/// What a viewer would draw from nearby. Throws ModelError if that is nothing.
Model collectModel(const osg::Node& root, const Job& job);
} // namespace osgPlugins::models
