#pragma once

// Short ways to build the small scenes of the Optimizer's tests.

#include <osg/Billboard>
#include <osg/LOD>
#include <osg/Material>
#include <osg/MatrixTransform>
#include <osg/Texture2D>
#include <osg/TriangleFunctor>
#include <osgUtil/Optimizer>

#include <algorithm>

namespace optimizerTest
{

using osg::Matrix, osg::ref_ptr, osg::Vec3, osgUtil::Optimizer;
using Corners = std::vector<Vec3>;

template<class Object> ref_ptr<Object> withVariance(osg::Object::DataVariance variance, ref_ptr<Object> object)
{
    object->setDataVariance(variance);
    return object;
}

template<class Parent = osg::Group> ref_ptr<Parent> over(const osg::NodeList& children)
{
    ref_ptr<Parent> parent = new Parent;
    for (const auto& child : children) parent->addChild(child.get());
    return parent;
}

inline ref_ptr<osg::Geode> geodeOf(const osg::NodeList& children) { return over<osg::Geode>(children); }

inline ref_ptr<osg::MatrixTransform> staticOver(const Matrix& matrix, const osg::NodeList& children)
{
    auto transform = withVariance(osg::Object::STATIC, over<osg::MatrixTransform>(children));
    transform->setMatrix(matrix);
    return transform;
}

inline ref_ptr<osg::Geometry> shapeOf(GLenum mode, const Corners& corners)
{
    ref_ptr<osg::Geometry> geometry = new osg::Geometry;
    geometry->setVertexArray(new osg::Vec3Array(corners.begin(), corners.end()));
    geometry->addPrimitiveSet(new osg::DrawArrays(mode, 0, GLsizei(corners.size())));
    return geometry;
}

inline ref_ptr<osg::Geometry> triangleAt(const Vec3& at = {})
{
    return shapeOf(GL_TRIANGLES, {at, at + osg::X_AXIS, at + osg::Y_AXIS});
}

/// Two units wide, facing +z, with texture coordinates from 0 to 1.
inline ref_ptr<osg::Geometry> squareAt(const Vec3& center = {}, const osg::Vec4& color = {1, 1, 1, 1})
{
    ref_ptr<osg::Geometry> square = osg::createTexturedQuadGeometry(center - Vec3(1, 1, 0), {2, 0, 0}, {0, 2, 0});
    square->setColorArray(new osg::Vec4Array(osg::Array::BIND_OVERALL, 1, &color));
    return square;
}

inline ref_ptr<osg::LOD> lodOf(osg::Node* child, float from, float to)
{
    ref_ptr<osg::LOD> lod = new osg::LOD;
    lod->addChild(child, from, to);
    return lod;
}

inline ref_ptr<osg::StateSet> shinyState(float shininess, unsigned flags = 0)
{
    const ref_ptr<osg::Material> material = new osg::Material;
    material->setShininess(osg::Material::FRONT_AND_BACK, shininess);
    auto state = withVariance<osg::StateSet>(osg::Object::STATIC, new osg::StateSet);
    state->setAttribute(material, flags);
    return state;
}

inline ref_ptr<osg::Texture2D> plainTexture(const osg::Vec3ub& color, int size = 4,
                                            osg::Texture::WrapMode wrap = osg::Texture::CLAMP_TO_EDGE)
{
    const ref_ptr<osg::Image> image = new osg::Image;
    image->allocateImage(size, size, 1, GL_RGB, GL_UNSIGNED_BYTE);
    for (int i = 0; i < size * size; ++i) std::copy_n(color.ptr(), 3, image->data(i % size, i / size));
    ref_ptr<osg::Texture2D> texture = new osg::Texture2D(image);
    texture->setWrap(osg::Texture::WRAP_S, wrap);
    texture->setWrap(osg::Texture::WRAP_T, wrap);
    texture->setFilter(osg::Texture::MIN_FILTER, osg::Texture::LINEAR);
    return texture;
}

template<class Kind> ref_ptr<Kind> textured(ref_ptr<Kind> node, const ref_ptr<osg::Texture2D>& texture)
{
    node->getOrCreateStateSet()->setTextureAttributeAndModes(0, texture);
    node->getStateSet()->setDataVariance(osg::Object::STATIC);
    return node;
}

inline void optimize(const ref_ptr<osg::Node>& scene, unsigned options = Optimizer::DEFAULT_OPTIMIZATIONS)
{
    Optimizer().optimize(scene, options);
}

/// Once for each path.
template<class Kind> std::vector<Kind*> allOf(const ref_ptr<osg::Node>& node)
{
    std::vector<Kind*> found;
    if (auto* match = dynamic_cast<Kind*>(node.get())) found.push_back(match);
    for (unsigned i = 0; node->asGroup() && i < node->asGroup()->getNumChildren(); ++i)
        for (Kind* below : allOf<Kind>(node->asGroup()->getChild(i))) found.push_back(below);
    return found;
}

inline Corners verticesOf(const ref_ptr<osg::Geometry>& geometry)
{
    return dynamic_cast<const osg::Vec3Array&>(*geometry->getVertexArray()).asVector();
}

/// Three for each triangle on each path, in the order of traversal.
inline Corners worldCorners(const ref_ptr<osg::Node>& node, Matrix toWorld = {})
{
    struct Collector
    {
        void operator()(const Vec3& a, const Vec3& b, const Vec3& c) { corners.insert(corners.end(), {a, b, c}); }
        Corners corners;
    };
    osg::TriangleFunctor<Collector> collector;
    Corners& corners = collector.corners;
    if (node->asTransform()) node->asTransform()->computeLocalToWorldMatrix(toWorld, nullptr);
    if (node->asDrawable()) node->asDrawable()->accept(collector);
    for (Vec3& corner : corners) corner = corner * toWorld;
    for (unsigned i = 0; node->asGroup() && i < node->asGroup()->getNumChildren(); ++i)
        for (const Vec3& corner : worldCorners(node->asGroup()->getChild(i), toWorld)) corners.push_back(corner);
    return corners;
}

} // namespace optimizerTest
