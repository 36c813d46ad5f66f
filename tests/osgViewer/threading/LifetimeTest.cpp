#include "BusyScene.h"
#include "support/Frames.h"

#include <osgViewer/Viewer>

#include <malloc.h>
#include <numeric>

namespace threading_test
{
namespace
{

/// How many objects of any kind the current context has.
int countGLObjects(const osg::GLExtensions& gl)
{
    PFNGLISFRAMEBUFFERPROC isFramebuffer = nullptr, isRenderbuffer = nullptr;
    osg::setGLExtensionFuncPtr(isFramebuffer, "glIsFramebuffer");
    osg::setGLExtensionFuncPtr(isRenderbuffer, "glIsRenderbuffer");
    int count = 0;
    for (GLuint name = 1; name < 20000; ++name)
        count += glIsTexture(name) + gl.glIsBuffer(name) + gl.glIsProgram(name) + gl.glIsShader(name) +
                 gl.glIsVertexArray(name) + isFramebuffer(name) + isRenderbuffer(name) + gl.glIsQuery(name);
    return count;
}

long long bytesInUse()
{
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<long long>(heap.uordblks) + static_cast<long long>(heap.hblkhd);
}

} // namespace

// The context outlives the viewers, as a toolkit's does, so that closing it cannot hide what they leave behind.
TEST(ViewerLifetime, OpeningAndClosingAHundredTimesLeaksNeitherMemoryNorGLObjects)
{
    const osg::ref_ptr<osg::GraphicsContext> context = test::recordedContext();
    ASSERT_TRUE(context->realize() && context->makeCurrent());
    const osg::GLExtensions& gl = *context->getState()->get<osg::GLExtensions>();
    const osg::ref_ptr<osg::Group> lasting = new osg::Group;
    lasting->addChild(test::makeQuad({1, 0, 0, 1}, 1));
    addRenderToTexture(*lasting, {2, 2, 0});

    std::vector<long long> heap;
    for (int round = 0; round < 100; ++round)
    {
        heap.push_back(bytesInUse());
        osgViewer::Viewer viewer;
        test::showIn(*viewer.getCamera(), viewer.setUpViewerAsEmbeddedInWindow(0, 0, 64, 64));
        viewer.setSceneData(lasting);
        for (int frame = 0; frame < 2; ++frame) viewer.frame();
        if (round == 0)
        {
            ASSERT_GT(countGLObjects(gl), 5);
        }
    }
    EXPECT_EQ(countGLObjects(gl), 0);
    // The driver's threads take and free a megabyte at times of their own, whereas a leak shows in every round.
    std::adjacent_difference(heap.begin(), heap.end(), heap.begin());
    std::ranges::sort(heap);
    EXPECT_LT(heap[heap.size() / 2], 500) << "bytes for each viewer";
}

} // namespace threading_test
