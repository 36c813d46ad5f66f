#include <osg/DeleteHandler>
#include <osg/Group>
#include <osg/Identifier>
#include <osg/NodeVisitor>
#include <osg/ValueStack>
#include <osg/observer_ptr>

#include <gtest/gtest.h>

#include <thread>

namespace object_test
{

using osg::ref_ptr;

struct Counted : osg::Referenced
{
    explicit Counted(std::atomic<int>& counter) : deletions(counter) {}
    ~Counted() override { ++deletions; }
    std::atomic<int>& deletions;
};

TEST(Referenced, IsDeletedWithItsLastReferenceAndObserversSeeIt)
{
    std::atomic<int> deletions = 0;
    ref_ptr<Counted> first = new Counted(deletions), second = first;
    const osg::observer_ptr<Counted> observer = first;
    first = nullptr;
    EXPECT_TRUE(observer.valid());
    second = nullptr;
    EXPECT_EQ(deletions, 1);
    EXPECT_FALSE(observer.lock(first));
}

TEST(Referenced, LockingWhileAnotherThreadLetsGoDeletesExactlyOnce)
{
    std::atomic<int> deletions = 0;
    for (int round = 0; round < 200; ++round)
    {
        ref_ptr<Counted> owner = new Counted(deletions);
        const osg::observer_ptr<Counted> observer = owner;
        std::thread locker([&] {
            ref_ptr<Counted> held;
            for (int i = 0; i < 200 && observer.lock(held); ++i) held = nullptr;
        });
        owner = nullptr;
        locker.join();
    }
    EXPECT_EQ(deletions, 200);
}

TEST(DeleteHandler, KeepsObjectsForItsNumberOfFrames)
{
    std::atomic<int> deletions = 0;
    auto* handler = new osg::DeleteHandler(2);
    osg::Referenced::setDeleteHandler(handler);
    ref_ptr<Counted> object = new Counted(deletions);
    object = nullptr;
    for (const unsigned frame : {1u, 2u})
    {
        EXPECT_EQ(deletions, 0);
        handler->setFrameNumber(frame);
        handler->flush();
    }
    EXPECT_EQ(deletions, 1);
    osg::Referenced::setDeleteHandler(nullptr);
}

TEST(UserValue, IsFoundOnlyUnderItsTypeAndIsReplacedByName)
{
    const ref_ptr<osg::Object> object = new osg::DummyObject;
    object->setUserValue("size", 3);
    float real = 0;
    EXPECT_FALSE(object->getUserValue("size", real));
    object->setUserValue("size", 2.5f);
    EXPECT_TRUE(object->getUserValue("size", real));
    EXPECT_EQ(real, 2.5f);
    EXPECT_EQ(object->getUserDataContainer()->getNumUserObjects(), 1u);

    int whole = 0;
    EXPECT_TRUE(osg::getUserObject(object.get(), "size")->asValueObject()->getScalarValue(whole));
    EXPECT_EQ(whole, 2);
}

TEST(UserValue, OfADeepCopyIsIndependent)
{
    const ref_ptr<osg::Object> original = new osg::DummyObject;
    original->setUserValue("n", 1);
    const ref_ptr<osg::Object> shallow = original->clone(osg::CopyOp::SHALLOW_COPY);
    const ref_ptr<osg::Object> deep = original->clone(osg::CopyOp::DEEP_COPY_ALL);
    original->setUserValue("n", 2);
    int n = 0;
    EXPECT_TRUE(shallow->getUserValue("n", n) && n == 2);
    EXPECT_TRUE(deep->getUserValue("n", n) && n == 1);
}

TEST(ValueStack, ShowsTheTopValueOfEachIdentifier)
{
    const osg::Identifier* key = osg::Identifier::get("depth");
    EXPECT_EQ(key, osg::Identifier::get("depth"));
    const ref_ptr<osg::ValueStack> stack = new osg::ValueStack;
    const ref_ptr<osg::ValueMap> values = new osg::ValueMap;
    values->setValue(key, 2);
    stack->push(key, 1);
    stack->push(values.get());
    int top = 0;
    EXPECT_TRUE(stack->getValue(key, top) && top == 2);
    stack->pop(values.get());
    EXPECT_TRUE(stack->getValue(key, top) && top == 1);
}

TEST(Identifier, GoesWithTheObjectThatItNames)
{
    ref_ptr<osg::Referenced> named = new osg::Referenced;
    const osg::observer_ptr<osg::Identifier> identifier = osg::Identifier::get(named.get());
    EXPECT_TRUE(identifier.valid());
    named = nullptr;
    EXPECT_FALSE(identifier.valid());
}

struct Logging : osg::NodeCallback
{
    Logging(std::string& target, char mark) : log(target), letter(mark) {}
    void operator()(osg::Node* node, osg::NodeVisitor* visitor) override
    {
        log += letter;
        traverse(node, visitor);
    }
    std::string& log;
    char letter;
};

TEST(Callback, ChainRunsInOrderAndSurvivesRemoval)
{
    std::string log;
    const ref_ptr<Logging> a = new Logging(log, 'a'), b = new Logging(log, 'b'), c = new Logging(log, 'c');
    for (const auto& next : {b, c, b}) a->addNestedCallback(next.get());
    const ref_ptr<osg::Node> node = new osg::Node;
    osg::NodeVisitor visitor;
    a->run(node.get(), &visitor);
    a->removeNestedCallback(b.get());
    a->run(node.get(), &visitor);
    EXPECT_EQ(log, "abcac");
}

TEST(CopyOp, DeepCopyClonesAWholeChainOfCallbacks)
{
    const ref_ptr<osg::Callback> first = new osg::NodeCallback, second = new osg::NodeCallback;
    second->setName("second");
    first->addNestedCallback(second.get());
    const ref_ptr<osg::Callback> copy = osg::CopyOp(osg::CopyOp::DEEP_COPY_CALLBACKS)(first.get());
    ASSERT_NE(copy->getNestedCallback(), second.get());
    EXPECT_EQ(copy->getNestedCallback()->getName(), "second");
    EXPECT_EQ(copy->getNestedCallback()->getNestedCallback(), nullptr);
}

} // namespace object_test
