// Applications' subclasses of nodes and drawables.
#include "Hooks.h"

#include <osg/Geode>
#include <osg/MatrixTransform>
#include <osg/PagedLOD>
#include <osg/TriangleFunctor>
#include <osgUtil/GLObjectsVisitor>

#include <set>

namespace hookTests::nodes
{
using Names = std::set<std::string>;

template<class Base> struct WatchedNode : Base
{
    void accept(osg::NodeVisitor& visitor) override
    {
        if (visitor.asCullVisitor()) called.insert("accept");
        Base::accept(visitor);
    }
    void traverse(osg::NodeVisitor& visitor) override
    {
        if (!visitor.asCullVisitor()) return Base::traverse(visitor);
        called.insert("traverse");
        hiddenChild->accept(visitor);
    }
    osg::BoundingSphere computeBound() const override
    {
        called.insert("computeBound");
        return hiddenChild->getBound();
    }
    void releaseGLObjects(osg::State*) const override { called.insert("release"); }
    void resizeGLObjectBuffers(unsigned int) override { called.insert("resize"); }

    osg::ref_ptr<osg::Node> hiddenChild = square(green);
    mutable Names called;
};

template<class Base> using NodeHooks = HookTest;
using NodeKinds = testing::Types<osg::Node, osg::Group, osg::Geode, osg::Camera, osg::LOD, osg::PagedLOD>;
TYPED_TEST_SUITE(NodeHooks, NodeKinds);

TYPED_TEST(NodeHooks, ASubclassDecidesWhatIsBelowIt)
{
    const osg::ref_ptr<WatchedNode<TypeParam>> node = new WatchedNode<TypeParam>;
    const osg::ref_ptr<osg::Group> scene = groupOf({node});
    this->canvas.draw(scene);
    EXPECT_PIXEL(this->canvas, 32, 32, green);
    scene->releaseGLObjects();
    scene->resizeGLObjectBuffers(4);
    EXPECT_EQ(node->called, (Names{"accept", "traverse", "computeBound", "release", "resize"}));
}

TEST(GroupHooks, TheEditingCallsLeadToTheOverriddenOnes)
{
    struct Watched : osg::Group
    {
        bool insertChild(unsigned int index, osg::Node* child) override
        {
            calls.emplace_back("insertChild");
            return Group::insertChild(index, child);
        }
        bool removeChildren(unsigned int first, unsigned int count) override
        {
            calls.emplace_back("removeChildren");
            return Group::removeChildren(first, count);
        }
        bool setChild(unsigned int index, osg::Node* child) override
        {
            calls.emplace_back("setChild");
            return Group::setChild(index, child);
        }
        void childInserted(unsigned int index) override { calls.push_back("inserted " + std::to_string(index)); }
        void childRemoved(unsigned int index, unsigned int) override
        {
            calls.push_back("removed " + std::to_string(index));
        }
        Calls calls;
    };
    const osg::ref_ptr<Watched> watched = new Watched;
    osg::Group& group = *watched;
    group.addChild(new osg::Node);
    group.insertChild(0, new osg::Node);
    group.replaceChild(group.getChild(0), new osg::Node);
    group.removeChild(group.getChild(1));
    EXPECT_EQ(watched->calls,
              (Calls{"inserted 0", "insertChild", "inserted 0", "setChild", "removeChildren", "removed 1"}));
}

template<class Base> struct Shifting : Base
{
    bool computeLocalToWorldMatrix(osg::Matrix& matrix, osg::NodeVisitor*) const override
    {
        matrix.preMultTranslate(osg::Vec3d(2, 0, 0));
        return true;
    }
    bool computeWorldToLocalMatrix(osg::Matrix& matrix, osg::NodeVisitor*) const override
    {
        matrix.postMultTranslate(osg::Vec3d(-2, 0, 0));
        return true;
    }
};

template<class Base> using TransformHooks = HookTest;
using TransformKinds = testing::Types<osg::Transform, osg::MatrixTransform>;
TYPED_TEST_SUITE(TransformHooks, TransformKinds);

TYPED_TEST(TransformHooks, ASubclassGivesBothMatrices)
{
    const osg::ref_ptr<osg::Transform> transform = new Shifting<TypeParam>;
    transform->addChild(square(green).get());
    this->canvas.draw(groupOf({transform}));
    EXPECT_PIXEL(this->canvas, 48, 32, green);
    EXPECT_PIXEL(this->canvas, 32, 32, test::background);
    EXPECT_EQ(transform->getBound().center(), osg::Vec3(2, 0, 0));
    EXPECT_EQ(osg::computeWorldToLocal(osg::NodePath{transform.get()}).getTrans(), osg::Vec3d(-2, 0, 0));
}

/// Stands for a square that it keeps to itself.
template<class Base> struct Proxy : Base
{
    void drawImplementation(osg::RenderInfo& info) const override
    {
        called.insert("draw");
        inner->draw(info);
    }
    osg::BoundingBox computeBoundingBox() const override { return inner->getBoundingBox(); }
    bool supports(const osg::PrimitiveFunctor&) const override { return true; }
    void accept(osg::PrimitiveFunctor& functor) const override { inner->accept(functor); }
    void compileGLObjects(osg::RenderInfo&) const override { called.insert("compile"); }
    void dirtyGLObjects() override { called.insert("dirty"); }
    osg::VertexArrayState* createVertexArrayStateImplementation(osg::RenderInfo& info) const override
    {
        called.insert("arrays");
        return Base::createVertexArrayStateImplementation(info);
    }

    osg::ref_ptr<osg::Geometry> inner = square(green);
    mutable Names called;
};

struct TriangleCounter
{
    void operator()(const osg::Vec3&, const osg::Vec3&, const osg::Vec3&) { ++count; }
    int count = 0;
};

template<class Base> using DrawableHooks = HookTest;
using DrawableKinds = testing::Types<osg::Drawable, osg::Geometry>;
TYPED_TEST_SUITE(DrawableHooks, DrawableKinds);

TYPED_TEST(DrawableHooks, ASubclassCompilesDrawsAndDescribesItself)
{
    const osg::ref_ptr<Proxy<TypeParam>> proxy = new Proxy<TypeParam>;
    osg::Drawable& drawable = *proxy;
    drawable.setStateSet(proxy->inner->getStateSet());
    drawable.setUseVertexBufferObjects(true);
    drawable.setUseVertexArrayObject(true);
    this->canvas.draw(groupOf({proxy}));
    EXPECT_PIXEL(this->canvas, 32, 32, green);
    EXPECT_EQ(drawable.getBoundingBox().xMax(), 1);

    drawable.dirtyDisplayList();
    EXPECT_EQ(proxy->called, (Names{"arrays", "compile", "dirty", "draw"}));
    osg::TriangleFunctor<TriangleCounter> triangles;
    drawable.accept(triangles);
    EXPECT_EQ(triangles.count, 2);
}
} // namespace hookTests::nodes
