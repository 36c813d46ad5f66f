#include "Paging.h"

#include "support/Canvas.h"

#include <osg/Texture2D>

namespace paging_test
{
/// A strip of terrain as a binary tree of 511 PagedLODs, in a viewer whose pager may keep 50.
struct PagerFlight : test::CanvasTest
{
    static constexpr int levels = 9, budget = 50;
    static constexpr float leafWidth = 16;

    struct Usage
    {
        int textures = 0, buffers = 0, vertexArrays = 0;
        long bufferBytes = 0;
    };

    /// Green at the finest level and red otherwise. One part is batched, and one has buffers of its own.
    ref_ptr<osg::Node> makeGround(int level, float x, float width)
    {
        const ref_ptr<osg::Image> image = new osg::Image;
        image->allocateImage(1, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE);
        image->setColor(level == levels ? osg::Vec4(0, 1, 0, 1) : osg::Vec4(1, 0, 0, 1), 0, 0, 0);
        const auto batched = test::makeQuad(width / 2, {x, 0, 0}), alone = test::makeQuad(1, {x, 0, -1});
        alone->setDataVariance(osg::Object::DYNAMIC);
        osg::Geometry::ArrayList arrays;
        batched->getArrayList(arrays);
        for (const ref_ptr<osg::Array>& array : arrays) array->resizeArray(604);
        batched->addPrimitiveSet(new osg::DrawArrays(GL_TRIANGLES, 4, 600));

        const ref_ptr<osg::Geode> ground = new osg::Geode;
        ground->addDrawable(batched.get());
        ground->addDrawable(alone.get());
        const ref_ptr<osg::Texture2D> texture = new osg::Texture2D(image.get());
        texture->setFilter(osg::Texture::MAG_FILTER, osg::Texture::NEAREST);
        texture->setFilter(osg::Texture::MIN_FILTER, osg::Texture::NEAREST);
        ground->getOrCreateStateSet()->setTextureAttributeAndModes(0, texture.get());
        ground->getStateSet()->setMode(GL_LIGHTING, osg::StateAttribute::OFF);
        grounds.emplace_back(ground.get());
        return ground;
    }

    ref_ptr<osg::Node> makeTile(int level, int index)
    {
        const float width = leafWidth * float(1 << (levels - 1)) / float(1 << level), x = (float(index) + 0.5f) * width;
        if (level == levels) return makeGround(level, x, width);
        const ref_ptr<osg::PagedLOD> lod = new osg::PagedLOD;
        lod->addChild(makeGround(level, x, width).get(), width, 1e9f);
        lod->setRange(1, 0, width);
        lod->setFileName(1, std::to_string(level) + ' ' + std::to_string(index));
        lod->setCenter({x, 0, 0});
        lod->setRadius(width / 2);
        lod->setDatabaseOptions(options.get());
        return lod;
    }

    PagerFlight()
    {
        options->setReadFileCallback(reader.get());
        reader->make = [this](const std::string& name, const osgDB::Options*) {
            const int level = std::stoi(name), index = std::stoi(name.substr(2));
            const ref_ptr<osg::Group> halves = new osg::Group;
            for (const int half : {0, 1}) halves->addChild(makeTile(level + 1, 2 * index + half).get());
            return ReadResult(halves);
        };
        pager->setTargetMaximumNumberOfPageLOD(budget);
        canvas.viewer().setSceneData(makeTile(0, 0).get());
        canvas.viewer().setDatabasePager(pager.get());
    }

    /// Each frame lasts a second, however long it takes.
    void flyTo(float x)
    {
        osgViewer::Viewer& viewer = canvas.viewer();
        canvas.camera().setViewMatrix(osg::Matrix::translate(-x, 0, -10));
        do
        {
            viewer.advance();
            viewer.getFrameStamp()->setReferenceTime(viewer.getFrameStamp()->getFrameNumber());
            viewer.updateTraversal();
            viewer.renderingTraversals();
            pager->waitForThreads();
            framesCompiling += pager->requiresRedraw();
        } while (pager->getRequestsInProgress());
    }

    Usage measure()
    {
        canvas.context().makeCurrent();
        const osg::GLExtensions& gl = *canvas.state().get<osg::GLExtensions>();
        Usage usage;
        for (GLuint name = 1; name < 10000; ++name)
        {
            usage.textures += glIsTexture(name);
            usage.vertexArrays += gl.glIsVertexArray(name);
            if (!gl.glIsBuffer(name)) continue;
            GLint bytes = 0;
            gl.glBindBuffer(GL_COPY_READ_BUFFER, name);
            gl.glGetBufferParameteriv(GL_COPY_READ_BUFFER, GL_BUFFER_SIZE, &bytes);
            ++usage.buffers;
            usage.bufferBytes += bytes;
        }
        gl.glBindBuffer(GL_COPY_READ_BUFFER, 0);
        return usage;
    }

    void expectFlatMemory()
    {
        constexpr int leaves = 1 << (levels - 1);
        // Of 1,023. Each PagedLOD has a ground, and half of them two finest ones.
        constexpr int mostGrounds = 2 * budget + 4;
        Usage early;
        for (int leaf = 0; leaf < leaves; ++leaf)
        {
            flyTo((float(leaf) + 0.5f) * leafWidth);
            std::erase_if(grounds, [](const auto& ground) { return !ground.valid(); });
            ASSERT_LE(int(grounds.size()), mostGrounds);
            ASSERT_LE(pager->_activePagedLODList->size(), budget + 2u);
            if (leaf == leaves / 4) early = measure();
        }
        const Usage late = measure();
        EXPECT_EQ(reader->files.size(), 2u * leaves - 1);
        EXPECT_GT(early.textures, budget / 2);
        EXPECT_LE(late.textures, mostGrounds);
        EXPECT_LE(late.buffers, 2 * mostGrounds);
        EXPECT_LE(late.vertexArrays, mostGrounds);
        EXPECT_LE(late.bufferBytes, early.bufferBytes * 5 / 4);

        canvas.draw(canvas.viewer().getSceneData());
        EXPECT_PIXEL(canvas, 20, 32, osg::Vec3(0, 0.8f, 0)) << "the finest level, times the default material";
    }

    ref_ptr<Reader> reader = new Reader;
    ref_ptr<osgDB::Options> options = new osgDB::Options;
    ref_ptr<OpenPager> pager = new OpenPager;
    std::vector<osg::observer_ptr<osg::Node>> grounds;
    int framesCompiling = 0;
};
TEST_ON_PROFILES(PagerFlight, test::Profile::Core);

TEST_P(PagerFlight, KeepsMemoryFlatOverTenTimesTheBudget)
{
    expectFlatMemory();
    EXPECT_EQ(framesCompiling, 0);
}

TEST_P(PagerFlight, KeepsMemoryFlatWhenTilesAreCompiledFirst)
{
    const ref_ptr<osgUtil::IncrementalCompileOperation> ico = new osgUtil::IncrementalCompileOperation;
    ico->setMinimumTimeAvailableForGLCompileAndDeletePerFrame(60);
    canvas.viewer().setIncrementalCompileOperation(ico.get());
    expectFlatMemory();
    EXPECT_GT(framesCompiling, 0);
}

TEST_P(PagerFlight, TheViewerCallsASubclassThatIsThePrototype)
{
    struct Spy : osgDB::DatabasePager
    {
        DatabasePager* clone() const override { return new Spy; }
        void registerPagedLODs(osg::Node*, unsigned int) override { calls.insert("register"); }
        void removeExpiredSubgraphs(const osg::FrameStamp&) override { calls.insert("expire"); }
        void signalBeginFrame(const osg::FrameStamp*) override { calls.insert("begin"); }
        void signalEndFrame() override { calls.insert("end"); }
        void requestNodeFile(const std::string& name, osg::NodePath&, float, const osg::FrameStamp*,
                             ref_ptr<osg::Referenced>&, const osg::Referenced*) override
        {
            calls.insert(name);
        }
        std::set<std::string> calls;
    };
    const auto usual = std::exchange(osgDB::DatabasePager::prototype(), new Spy);
    test::Canvas spied(GetParam());
    spied.draw(makeTile(0, 0).get());
    osgDB::DatabasePager::prototype() = usual;
    EXPECT_EQ(dynamic_cast<Spy&>(*spied.viewer().getDatabasePager()).calls,
              (std::set<std::string>{"0 0", "begin", "end", "expire", "register"}));
}
} // namespace paging_test
