#pragma once

#include "osgPlugins/assimp/text/Tidying.h"

#include <osg/Quat>
#include <osg/Vec3>
#include <osg/Vec4>

#include <assimp/Importer.hpp>
#include <assimp/scene.h>

#include <span>

namespace osgPlugins::models
{
/// A file as Assimp has read it, with its polygons cut into triangles. The indices of its meshes are in range.
class Import
{
public:
    /// Throws ModelError.
    Import(std::string bytes, const Job& forJob);

    const aiScene& scene() const { return *_importer.GetScene(); }

    /// The first node of this name, by which bones and animations refer to it; or null.
    const aiNode* nodeNamed(const std::string& name) const;

    const Job& job;
    MaterialLibrary objMaterials;

private:
    void read(const std::string& name);
    void index(const aiNode& node);
    std::string ambiguousTarget() const;

    Assimp::Importer _importer;
    std::multimap<std::string, const aiNode*> _nodes;
};

/// One of Assimp's arrays, which may be null whatever its count.
template<class T> std::span<T> all(T* first, unsigned count) { return {first, first ? count : 0}; }

inline osg::Vec3 toOsg(const aiVector3D& v) { return {v.x, v.y, v.z}; }
inline osg::Quat toOsg(const aiQuaternion& q) { return {q.x, q.y, q.z, q.w}; }
inline osg::Vec4 toOsg(const aiColor4D& c) { return {c.r, c.g, c.b, c.a}; }
inline osg::Matrix toOsg(const aiMatrix4x4& m)
{
    return {m.a1, m.b1, m.c1, m.d1, m.a2, m.b2, m.c2, m.d2, m.a3, m.b3, m.c3, m.d3, m.a4, m.b4, m.c4, m.d4};
}

template<class T> T propertyOr(T fallback, const aiMaterial& material, const char* key, unsigned type, unsigned index)
{
    T value = fallback;
    return material.Get(key, type, index, value) == aiReturn_SUCCESS ? value : fallback;
}
} // namespace osgPlugins::models
