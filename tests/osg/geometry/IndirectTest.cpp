#include <osg/BufferTemplate>
#include <osg/Geometry>
#include <osg/PrimitiveSetIndirect>
#include <osg/TriangleIndexFunctor>

#include <gtest/gtest.h>

namespace
{

struct IndirectCorners
{
    std::vector<unsigned> corners;
    void operator()(unsigned a, unsigned b, unsigned c) { corners.insert(corners.end(), {a, b, c}); }
};

std::vector<unsigned> cornersOfIndirect(const osg::PrimitiveSet& set)
{
    osg::TriangleIndexFunctor<IndirectCorners> functor;
    set.accept(functor);
    return functor.corners;
}

osg::DefaultIndirectCommandDrawArrays* threeRuns()
{
    auto* commands = new osg::DefaultIndirectCommandDrawArrays;
    commands->asVector() = {{3, 1, 0}, {3, 1, 10}, {3, 1, 20}};
    return commands;
}

} // namespace

TEST(IndirectSets, TheFirstCommandTheCountAndTheStrideChooseWhatIsDrawn)
{
    const osg::ref_ptr<osg::MultiDrawArraysIndirect> set = new osg::MultiDrawArraysIndirect(GL_TRIANGLES, 1);
    set->setIndirectCommandArray(threeRuns());
    EXPECT_EQ(cornersOfIndirect(*set), (std::vector<unsigned>{10, 11, 12, 20, 21, 22}));
    EXPECT_EQ(set->getNumPrimitives(), 2u);
    EXPECT_EQ(set->index(4), 21u);

    set->setFirstCommandToDraw(0);
    set->setStride(2 * sizeof(osg::DrawArraysIndirectCommand));
    set->setNumCommandsToDraw(1000);
    set->offsetIndices(1);
    EXPECT_EQ(cornersOfIndirect(*set), (std::vector<unsigned>{1, 2, 3, 21, 22, 23}));
    set->setFirstCommandToDraw(3);
    EXPECT_EQ(set->getNumIndices(), 0u);
}

TEST(IndirectSets, ElementsAddTheBaseVertexAndStayWithinTheirIndices)
{
    const GLubyte indices[] = {0, 1, 2, 5, 4, 3};
    const osg::ref_ptr<osg::DrawElementsIndirectUByte> set =
        new osg::DrawElementsIndirectUByte(GL_TRIANGLES, 6, indices);
    auto* commands = new osg::DefaultIndirectCommandDrawElements;
    commands->asVector() = {{30, 1, 3, 300}, {3, 1, 0}};
    set->setIndirectCommandArray(commands);
    EXPECT_EQ(cornersOfIndirect(*set), (std::vector<unsigned>{305, 304, 303}));
    EXPECT_EQ(set->getType(), osg::PrimitiveSet::DrawElementsUByteIndirectPrimitiveType);
}

TEST(IndirectSets, OnlyADeepCopyHasCommandsOfItsOwn)
{
    const osg::ref_ptr<osg::MultiDrawArraysIndirect> set = new osg::MultiDrawArraysIndirect(GL_TRIANGLES, 0, 2);
    set->setIndirectCommandArray(threeRuns());
    const osg::ref_ptr<osg::MultiDrawArraysIndirect> shallow = osg::clone(set.get());
    const osg::ref_ptr<osg::MultiDrawArraysIndirect> deep = osg::clone(set.get(), osg::CopyOp::DEEP_COPY_PRIMITIVES);
    EXPECT_EQ(shallow->getIndirectCommandArray(), set->getIndirectCommandArray());
    EXPECT_NE(deep->getIndirectCommandArray(), set->getIndirectCommandArray());
    EXPECT_EQ(deep->getNumIndices(), 6u);
}

TEST(BufferTemplate, ShowsTheBytesOfAValueOrOfAVector)
{
    const osg::ref_ptr<osg::BufferTemplate<osg::Vec3>> value = new osg::BufferTemplate<osg::Vec3>;
    EXPECT_EQ(value->getTotalDataSize(), 12u);
    const osg::ref_ptr<osg::BufferTemplate<std::vector<short>>> list = new osg::BufferTemplate<std::vector<short>>;
    list->setData({4, 5, 6});
    EXPECT_EQ(list->getTotalDataSize(), 6u);
    EXPECT_EQ(static_cast<const short*>(list->getDataPointer())[2], 6);
    EXPECT_EQ(list->getModifiedCount(), 1u);
}
