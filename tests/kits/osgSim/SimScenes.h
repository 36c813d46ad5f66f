#pragma once

#include "support/Canvas.h"
#include "support/Near.h"

#include <osg/Geometry>
#include <osg/MatrixTransform>

namespace simTest
{
inline const osg::Vec4 red(1, 0, 0, 1), green(0, 1, 0, 1), blue(0, 0, 1, 1), white(1, 1, 1, 1);

inline osg::Vec3 rgb(const osg::Vec4& color) { return {color.r(), color.g(), color.b()}; }

inline osg::ref_ptr<osg::Geometry> unlitQuad(const osg::Vec4& color, float halfSize, const osg::Vec3& center = {})
{
    osg::ref_ptr<osg::Geometry> quad = test::makeQuad(color, halfSize, center);
    quad->getOrCreateStateSet()->setMode(GL_LIGHTING, osg::StateAttribute::OFF);
    return quad;
}

inline osg::ref_ptr<osg::MatrixTransform> placed(const osg::Matrix& matrix, osg::Node* child)
{
    osg::ref_ptr<osg::MatrixTransform> transform = new osg::MatrixTransform(matrix);
    transform->addChild(child);
    return transform;
}

inline osg::ref_ptr<osg::Group> groupOf(std::initializer_list<osg::ref_ptr<osg::Node>> children)
{
    osg::ref_ptr<osg::Group> group = new osg::Group;
    for (const auto& child : children) group->addChild(child);
    return group;
}

/// Counts the culls that reach a node.
struct CullCounter : osg::NodeCallback
{
    static CullCounter& on(osg::Node& node)
    {
        node.setCullCallback(new CullCounter);
        return static_cast<CullCounter&>(*node.getCullCallback()->asNodeCallback());
    }

    void operator()(osg::Node* node, osg::NodeVisitor* nv) override
    {
        ++count;
        traverse(node, nv);
    }

    int count = 0;
};
} // namespace simTest
