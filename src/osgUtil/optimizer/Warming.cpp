#include "Warming.h"

#include "osg/culling/FastPaths.h"

#include <osg/Geometry>
#include <osg/Material>

namespace osgUtil::passes
{

void Warmer::addNode(const osg::Node* node)
{
    osg::prefetch<sizeof(osg::Group)>(node);
    _nodes.push_back(node);
}

void Warmer::addNextLevel()
{
    for (const osg::Group* group : _groups)
        for (const auto& child : childrenOf(*group))
        {
            if (_nodes.size() == mostNodes) break;
            addNode(child.get());
        }
    _groups.clear();
}

void Warmer::warm()
{
    for (std::size_t next = 0; next < _nodes.size(); ++next)
    {
        const osg::Node* node = _nodes[next];
        if (_parts & (StateSets | Attributes) && node->getStateSet())
            osg::prefetch<sizeof(osg::StateSet)>(node->getStateSet());
        // Virtual calls would cost as much as is gained, so only the commonest classes are looked into.
        if (isExactly<osg::Geode, osg::Group, osg::MatrixTransform>(*node))
        {
            const auto* group = static_cast<const osg::Group*>(node);
            osg::prefetch(childrenOf(*group).data());
            _groups.push_back(group);
        }
        else if (_parts & Arrays && isExactly<osg::Geometry>(*node))
        {
            osg::prefetch<sizeof(osg::Geometry), sizeof(osg::Group)>(node);
            _geometries.push_back(static_cast<const osg::Geometry*>(node));
        }
        if (next + 1 == _nodes.size()) addNextLevel();
    }
    if (_parts & Attributes) warmState();
    warmArrays();
}

void Warmer::warmState()
{
    const auto forEachFirstEntry = [this](auto function) {
        for (const osg::Node* node : _nodes)
            if (const osg::StateSet* state = node->getStateSet(); state && !state->getAttributeList().empty())
                function(*state->getAttributeList().begin());
    };
    forEachFirstEntry([](const auto& entry) { osg::prefetch<sizeof entry>(&entry); });
    forEachFirstEntry([](const auto& entry) { osg::prefetch<sizeof(osg::Material)>(entry.second.first.get()); });
}

void Warmer::warmArrays()
{
    const auto warmArray = [](const void* array) {
        if (array) osg::prefetch<sizeof(osg::Vec3Array)>(array);
    };
    for (const osg::Geometry* geometry : _geometries)
    {
        warmArray(geometry->getVertexArray());
        warmArray(geometry->getNormalArray());
        warmArray(geometry->getColorArray());
        osg::prefetch(geometry->getTexCoordArrayList().data());
        osg::prefetch(geometry->getPrimitiveSetList().data());
    }
    for (const osg::Geometry* geometry : _geometries)
    {
        for (const auto& array : geometry->getTexCoordArrayList()) warmArray(array.get());
        if (geometry->getNumPrimitiveSets() > 0) warmArray(geometry->getPrimitiveSet(0));
        if (const osg::Array* vertices = geometry->getVertexArray();
            vertices && vertices->getType() == osg::Array::Vec3ArrayType)
            osg::prefetch(static_cast<const osg::Vec3Array*>(vertices)->asVector().data());
    }
    _geometries.clear();
}

} // namespace osgUtil::passes
