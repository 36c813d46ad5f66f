#pragma once

#include "support/Quad.h"

#include <osg/Geode>
#include <osg/MatrixTransform>
#include <osgUtil/SceneView>

#include <gtest/gtest.h>

#include <functional>

namespace test
{

/// A view that needs no context. The eye is at the origin and looks along -Z, with a field of 90 degrees on 100 pixels.
class CullFixture : public testing::Test
{
protected:
    CullFixture()
    {
        view->setDefaults();
        view->setViewport(0, 0, 100, 100);
        view->setSceneData(root.get());
    }

    /// The names of the drawables in drawing order, joined.
    std::string cull()
    {
        view->setProjectionMatrixAsPerspective(90, 1, 1, 1000);
        view->cull();
        return namesIn(stage());
    }

    osgUtil::RenderStage& stage() { return *view->getRenderStage(); }

    static void collect(osgUtil::RenderBin& bin, std::vector<osgUtil::RenderLeaf*>& leaves)
    {
        for (const auto& [number, child] : bin.getRenderBinList())
            if (number < 0) collect(*child, leaves);
        leaves.insert(leaves.end(), bin.getRenderLeafList().begin(), bin.getRenderLeafList().end());
        for (osgUtil::StateGraph* graph : bin.getStateGraphList())
            for (const auto& leaf : graph->_leaves) leaves.push_back(leaf.get());
        for (const auto& [number, child] : bin.getRenderBinList())
            if (number >= 0) collect(*child, leaves);
    }

    static std::vector<osgUtil::RenderLeaf*> leavesIn(osgUtil::RenderBin& bin)
    {
        std::vector<osgUtil::RenderLeaf*> leaves;
        collect(bin, leaves);
        return leaves;
    }

    static std::string namesIn(osgUtil::RenderBin& bin)
    {
        std::string names;
        for (const osgUtil::RenderLeaf* leaf : leavesIn(bin)) names += leaf->_drawable->getName();
        return names;
    }

    /// Adds a Geode with a named square to the parent, or else to the root.
    osg::Geode* add(const std::string& name, const osg::Vec3& center = {0, 0, -10}, float halfSize = 1,
                    osg::Group* parent = nullptr)
    {
        auto* geode = new osg::Geode;
        geode->addDrawable(makeQuad(halfSize, center).get());
        geode->getChild(0)->setName(name);
        (parent ? parent : root.get())->addChild(geode);
        return geode;
    }

    template<class Node, class... Arguments> Node* addNode(const Arguments&... arguments)
    {
        auto* node = new Node(arguments...);
        root->addChild(node);
        return node;
    }

    static void onCull(osg::Node* node, const std::function<void(osgUtil::CullVisitor&)>& action)
    {
        struct Callback : osg::NodeCallback
        {
            void operator()(osg::Node* visited, osg::NodeVisitor* visitor) override
            {
                action(*visitor->asCullVisitor());
                traverse(visited, visitor);
            }
            std::function<void(osgUtil::CullVisitor&)> action;
        };
        auto* callback = new Callback;
        callback->action = action;
        node->setCullCallback(callback);
    }

    osg::ref_ptr<osg::Group> root = new osg::Group;
    osg::ref_ptr<osgUtil::SceneView> view = new osgUtil::SceneView;
};

} // namespace test
