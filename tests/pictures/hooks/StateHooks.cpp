// Applications' subclasses of attributes, images and other plain objects.
#include "Hooks.h"
#include "support/CapturedMessages.h"

#include <osg/AlphaFunc>
#include <osg/Depth>
#include <osg/Material>
#include <osg/Texture2D>
#include <osg/Texture3D>

namespace hookTests::state
{
template<class Base> struct Counted : Base
{
    void apply(osg::State& state) const override
    {
        ++applied;
        Base::apply(state);
    }
    mutable int applied = 0;
};

template<class Base> using AttributeHooks = HookTest;
using AttributeKinds =
    testing::Types<osg::Program, osg::Depth, osg::AlphaFunc, osg::Material, osg::Light, osg::Texture2D, osg::Texture3D>;
TYPED_TEST_SUITE(AttributeHooks, AttributeKinds);

TYPED_TEST(AttributeHooks, ASubclassIsAppliedInEveryFrame)
{
    const osg::ref_ptr<Counted<TypeParam>> attribute = new Counted<TypeParam>;
    const osg::ref_ptr<osg::Geometry> geometry = square(green);
    if (attribute->isTextureAttribute())
        geometry->getStateSet()->setTextureAttribute(0, attribute.get());
    else
        geometry->getStateSet()->setAttribute(attribute.get());
    const osg::ref_ptr<osg::Group> scene = groupOf({geometry, square(red, 3)});
    this->canvas.draw(scene);
    for (int frame = 0; frame < 4; ++frame)
    {
        attribute->applied = 0;
        this->canvas.draw(scene);
        EXPECT_EQ(attribute->applied, 1);
    }
    EXPECT_PIXEL(this->canvas, 32, 32, green);
}

/// Culls the faces that it names, under a type number of the application's own.
struct Discard : osg::StateAttribute
{
    explicit Discard(GLenum which = GL_BACK) : face(which) {}
    Discard(const Discard& other, const osg::CopyOp& copyop) : StateAttribute(other, copyop), face(other.face) {}
    META_StateAttribute(application, Discard, Type(7001))

    int compare(const StateAttribute& sa) const override
    {
        COMPARE_StateAttribute_Types(Discard, sa);
        COMPARE_StateAttribute_Parameter(face);
        return 0;
    }
    bool getModeUsage(ModeUsage& usage) const override
    {
        usage.usesMode(GL_CULL_FACE);
        return true;
    }
    void apply(osg::State&) const override { glCullFace(face); }

    GLenum face;
};

using ObjectHooks = HookTest;

TEST_F(ObjectHooks, ANewKindOfAttributeHasItsSlotItsModesAndItsOrder)
{
    const osg::ref_ptr<osg::Geometry> front = square(red, -2), back = square(green, 2);
    front->getStateSet()->setAttributeAndModes(new Discard(GL_FRONT));
    back->getStateSet()->setAttributeAndModes(new Discard(GL_BACK));
    canvas.draw(groupOf({front, back}));
    EXPECT_PIXEL(canvas, 16, 32, test::background);
    EXPECT_PIXEL(canvas, 48, 32, green);

    EXPECT_TRUE(front->getStateSet()->getAttribute(osg::StateAttribute::Type(7001)));
    EXPECT_LT(front->getStateSet()->compare(*back->getStateSet(), true), 0);
    back->getStateSet()->setAttribute(new Discard(GL_FRONT));
    EXPECT_EQ(front->getStateSet()->compare(*back->getStateSet(), true), 0);
}

TEST_F(ObjectHooks, AnImageThatAsksForUpdatesGetsThem)
{
    struct Movie : osg::Image
    {
        Movie() { allocateImage(1, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE); }
        bool requiresUpdateCall() const override { return true; }
        void update(osg::NodeVisitor* visitor) override
        {
            setColor(visitor->getFrameStamp()->getFrameNumber() % 2 ? red : green, 0, 0);
            dirty();
        }
    };
    const osg::ref_ptr<osg::Texture2D> texture = new osg::Texture2D(new Movie);
    texture->setWrap(osg::Texture::WRAP_S, osg::Texture::REPEAT);
    texture->setWrap(osg::Texture::WRAP_T, osg::Texture::REPEAT);
    const osg::ref_ptr<osg::Geometry> screen = square(osg::Vec4(1, 1, 1, 1));
    screen->getStateSet()->setTextureAttributeAndModes(0, texture.get());
    const osg::ref_ptr<osg::Group> scene = groupOf({screen});
    canvas.draw(scene);
    EXPECT_PIXEL(canvas, 32, 32, red);
    canvas.draw(scene);
    EXPECT_PIXEL(canvas, 32, 32, green);
}

TEST(PlainObjectHooks, ACopyOpChoosesWhatIsShared)
{
    struct SharesNamed : osg::CopyOp
    {
        SharesNamed() : CopyOp(DEEP_COPY_ALL) {}
        osg::Node* operator()(const osg::Node* node) const override
        {
            return node->getName().empty() ? CopyOp::operator()(node) : const_cast<osg::Node*>(node);
        }
    };
    const osg::ref_ptr<osg::Group> original = groupOf({new osg::Group, new osg::Group});
    original->getChild(1)->setName("shared");
    const osg::ref_ptr<osg::Group> copy = osg::clone(original.get(), SharesNamed());
    EXPECT_NE(copy->getChild(0), original->getChild(0));
    EXPECT_EQ(copy->getChild(1), original->getChild(1));
}

TEST(PlainObjectHooks, AnObserverIsToldWhichObjectWent)
{
    struct Mourner : osg::Observer
    {
        void objectDeleted(void* object) override { deleted = object; }
        void* deleted = nullptr;
    } observer;
    osg::ref_ptr<osg::Referenced> object = new osg::Node;
    const void* address = object.get();
    object->addObserver(&observer);
    object = nullptr;
    EXPECT_EQ(observer.deleted, address);
}

TEST(PlainObjectHooks, ANotifyHandlerTakesTheMessages)
{
    const test::CapturedMessages handler;
    OSG_WARN << "the answer is " << 42 << std::endl;
    EXPECT_EQ(handler.text(), "the answer is 42\n");
}
} // namespace hookTests::state
