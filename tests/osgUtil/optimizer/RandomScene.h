#pragma once

#include "Scenes.h"

#include <osg/LightSource>
#include <osg/PagedLOD>
#include <osg/PositionAttitudeTransform>
#include <osg/ProxyNode>
#include <osg/StateSetSwitchNode>
#include <osg/Switch>

#include <random>

namespace optimizerTest
{

/// Scenes with every kind of node that a pass treats specially. A seed always gives the same one.
///
/// Each Geometry is planar and has one colour and normal, and each image has one colour, so that what it shows does not
/// depend on how it is cut into triangles.
class RandomScene
{
public:
    explicit RandomScene(unsigned seed) : _engine(seed) {}

    ref_ptr<osg::Group> build(int depth)
    {
        auto root = over({});
        for (int i = 0; i < 4; ++i) root->addChild(node(depth));
        return root;
    }

private:
    unsigned below(std::size_t limit) { return unsigned(_engine() % limit); }
    bool oneIn(unsigned n) { return below(n) == 0; }
    float within(float extent) { return extent * (float(below(2001)) / 1000 - 1); }
    Vec3 point(float extent) { return Vec3{within(extent), within(extent), within(extent)}; }

    ref_ptr<osg::Node> node(int depth)
    {
        if (!_made.empty() && oneIn(8)) return _made[below(_made.size())];
        return _made.emplace_back(decorated(depth == 0 ? leaf() : branch(depth - 1)));
    }

    ref_ptr<osg::Node> leaf()
    {
        if (oneIn(12)) return light();
        if (oneIn(6)) return billboard();
        const auto geode = geodeOf({});
        for (unsigned count = oneIn(12) ? 10 : below(4); count > 0; --count) geode->addChild(drawable());
        return geode;
    }

    ref_ptr<osg::Node> branch(int depth)
    {
        osg::NodeList children(1 + below(3));
        for (auto& child : children) child = node(oneIn(4) ? 0 : depth);
        switch (below(14))
        {
        case 0: return stateTable(children);
        case 1: return choice(children);
        case 2: return over({levels<osg::LOD>(children), levels<osg::LOD>({node(0)})});
        case 3: return oneIn(2) ? paged(children) : proxy(children);
        case 4: return forest();
        case 5:
        case 6: return over(children);
        default: return transform(children);
        }
    }

    ref_ptr<osg::Node> decorated(ref_ptr<osg::Node> plain)
    {
        if (oneIn(12)) plain->setNodeMask(below(4));
        if (oneIn(6)) plain->setStateSet(state());
        if (oneIn(40))
        {
            plain->setUpdateCallback(new osg::NodeCallback);
            plain->getUpdateCallback()->setName(std::to_string(_engine()));
        }
        return plain;
    }

    ref_ptr<osg::StateSet> state()
    {
        const unsigned flags = oneIn(4) ? 2u << below(2) : 0;
        auto made = shinyState(float(below(2)), flags);
        const auto shade = GLubyte(60 * (1 + below(4)));
        if (oneIn(2))
            made->setTextureAttributeAndModes(0, plainTexture({shade, 200, 0}), flags | osg::StateAttribute::ON);
        return made;
    }

    ref_ptr<osg::Node> transform(const osg::NodeList& children)
    {
        Vec3 scale = Vec3(1, 1, 1) * (oneIn(2) ? 1 : 1 + within(0.4f));
        if (oneIn(5)) scale += point(0.3f);
        if (oneIn(6)) scale.y() = -scale.y();
        const osg::Quat turn = oneIn(3) ? osg::Quat() : osg::Quat{within(3), point(1)};
        const Vec3 position = point(2);
        if (oneIn(3))
        {
            const auto placed = withVariance(osg::Object::STATIC, over<osg::PositionAttitudeTransform>(children));
            placed->setScale(scale);
            placed->setAttitude(turn);
            placed->setPosition(position);
            placed->setPivotPoint(point(1));
            return placed;
        }
        const Matrix matrix = Matrix::scale(scale) * Matrix::rotate(turn) * Matrix::translate(position);
        const auto general = staticOver(oneIn(8) ? Matrix() : matrix, children);
        return oneIn(12) ? withVariance(osg::Object::DYNAMIC, general) : general;
    }

    ref_ptr<osg::Node> stateTable(const osg::NodeList& children)
    {
        const auto table = over<osg::StateSetSwitchNode>(children);
        table->setNumSlots(4);
        for (unsigned slot = 0; slot < 4; ++slot) table->setSlotStateSet(slot, oneIn(3) ? nullptr : state());
        return table;
    }

    ref_ptr<osg::Node> choice(const osg::NodeList& children)
    {
        const auto made = over<osg::Switch>(children);
        for (unsigned i = 0; i < children.size(); ++i) made->setValue(i, !oneIn(3));
        return made;
    }

    template<class Kind> ref_ptr<Kind> levels(const osg::NodeList& children)
    {
        auto lod = over<Kind>(children);
        lod->setCenter({1, 0, 0});
        for (unsigned i = 0; i < children.size(); ++i) lod->setRange(i, 12.0f * float(i), 12.0f * float(i + 1));
        return lod;
    }

    ref_ptr<osg::Node> paged(const osg::NodeList& children)
    {
        const auto lod = levels<osg::PagedLOD>(children);
        lod->setFileName(lod->getNumChildren(), "tile.osgb");
        return lod;
    }

    ref_ptr<osg::Node> proxy(const osg::NodeList& children)
    {
        const auto made = over<osg::ProxyNode>(children);
        made->setLoadingExternalReferenceMode(osg::ProxyNode::NO_AUTOMATIC_LOADING);
        if (oneIn(2)) made->setFileName(made->getNumChildren(), "part.osgb");
        return made;
    }

    ref_ptr<osg::Node> light()
    {
        const ref_ptr<osg::LightSource> source = new osg::LightSource;
        source->getLight()->setLightNum(1);
        source->getLight()->setPosition(osg::Vec4(point(3), 1));
        return source;
    }

    ref_ptr<osg::Node> billboard()
    {
        const ref_ptr<osg::Billboard> made = new osg::Billboard;
        made->setMode(osg::Billboard::Mode(below(3)));
        if (oneIn(3)) made->setNormal(osg::X_AXIS);
        for (int i = 0; i < 2; ++i)
        {
            const ref_ptr<osg::Node> entry = drawable();
            made->addDrawable(entry->asDrawable(), point(2));
        }
        return made;
    }

    ref_ptr<osg::Node> forest()
    {
        const auto tree = billboard();
        const auto made = over({});
        for (int i = 0; i < 3; ++i)
            made->addChild(oneIn(4) ? transform({tree}).get() : staticOver(Matrix::translate(point(3)), {tree}).get());
        return made;
    }

    ref_ptr<osg::Node> drawable()
    {
        if (_geometries.empty() || !oneIn(8)) return decorated(_geometries.emplace_back(geometry()));
        const ref_ptr<osg::Geometry> old = _geometries[below(_geometries.size())];
        return oneIn(2) ? old.get() : new osg::Geometry(*old);
    }

    /// An L with six corners, which is concave at corner 1 and cannot be drawn as a fan from corner 0.
    ref_ptr<osg::Geometry> geometry()
    {
        const osg::Vec2 outline[] = {{1, 0.4f}, {0.4f, 0.4f}, {0.4f, 1}, {0, 1}, {0, 0}, {1, 0}};
        const osg::Quat turn{within(3), point(1)};
        const Vec3 origin = point(2);
        Corners corners;
        for (const osg::Vec2& at : outline) corners.push_back(origin + turn * Vec3(at * 2, 0));

        const bool unusual = oneIn(4);
        ref_ptr<osg::Geometry> made = new osg::Geometry;
        made->setVertexArray(unusual ? unusualVertices(corners) : new osg::Vec3Array(corners.begin(), corners.end()));
        made->setTexCoordArray(0, new osg::Vec2Array(6, outline));
        const Vec3 normal = turn * osg::Z_AXIS;
        if (unusual && oneIn(3))
            made->setNormalArray(filled<osg::Vec3bArray>({0, 0, 127}));
        else
            made->setNormalArray(filled<osg::Vec3Array>(normal));
        made->setColorArray(filled<osg::Vec4ubArray>({GLubyte(below(256)), GLubyte(below(256)), 255, 255}));
        made->addPrimitiveSet(primitives());
        return made;
    }

    template<class ArrayType> ArrayType* filled(const typename ArrayType::ElementDataType& value)
    {
        auto* array = new ArrayType(osg::Array::BIND_PER_VERTEX);
        array->resize(6, value);
        return array;
    }

    osg::Array* unusualVertices(const Corners& corners)
    {
        if (oneIn(2)) return new osg::Vec3dArray(corners.begin(), corners.end());
        auto* homogeneous = new osg::Vec4Array;
        for (const Vec3& corner : corners) homogeneous->push_back(osg::Vec4(corner, 1));
        return homogeneous;
    }

    osg::PrimitiveSet* primitives()
    {
        const GLubyte fan[] = {4, 5, 0, 1, 2, 3}, quads[] = {4, 5, 0, 1, 4, 1, 2, 3};
        switch (below(7))
        {
        case 0: return new osg::DrawArrays(GL_POLYGON, 0, 6);
        case 1: return new osg::DrawArrays(GL_POINTS + below(4), 0, 5 + GLsizei(below(2)));
        case 2: return new osg::DrawElementsUByte(GL_LINES, 5 + below(2), fan);
        case 3: return new osg::DrawElementsUShort(GL_TRIANGLE_FAN, fan, fan + 6);
        case 4: return new osg::DrawElementsUByte(GL_QUADS, 8, quads);
        case 5: return new osg::DrawElementsUInt(GL_POLYGON, quads, quads + 4);
        default: return new osg::DrawArrays(GL_TRIANGLES, 1, 3 + GLsizei(below(2)));
        }
    }

    std::mt19937 _engine;
    osg::NodeList _made;
    std::vector<ref_ptr<osg::Geometry>> _geometries;
};

} // namespace optimizerTest
