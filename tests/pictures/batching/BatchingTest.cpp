#include "support/Canvas.h"

#include <osg/Material>
#include <osg/MatrixTransform>
#include <osg/ShadeModel>

#include <random>

namespace batching_test
{
/// Forty small overlapping meshes, some shared, with and without colours of their own.
class BatchingTest : public test::CanvasTest
{
protected:
    BatchingTest()
    {
        for (int i = 0; i < 12; ++i) meshes.push_back(makeMesh(i));
        for (int i = 0; i < 12; i += 5)
        {
            meshes[i]->setDataVariance(osg::Object::DYNAMIC);
            meshes[i]->setUseVertexBufferObjects(i == 10);
        }
        for (int i = 0; i < 40; ++i)
        {
            auto* place = new osg::MatrixTransform(randomPlace());
            place->addChild(meshes[below(meshes.size())]);
            if (i % 8 == 0) place->getOrCreateStateSet()->setAttribute(new osg::Material);
            root->addChild(place);
        }
        canvas.viewer().setDisplaySettings(settings.get());
        canvas.state().setDisplaySettings(settings.get());
    }

    unsigned below(std::size_t limit) { return dice() % limit; }
    float fraction() { return float(below(101)) / 100; }
    osg::Vec4 randomColor() { return {fraction(), fraction(), fraction(), 1}; }
    /// On whole pixels and at equal depths, so that only the order decides what is in front.
    osg::Matrix randomPlace() { return osg::Matrix::translate(below(48) / 8.0 - 3, below(48) / 8.0 - 3, below(2)); }

    osg::ref_ptr<osg::Geometry> makeMesh(int kind)
    {
        const osg::Vec3 corners[] = {{-0.5f, -0.5f, 0}, {0.5f, -0.5f, 0}, {0.5f, 0.5f, 0}, {-0.5f, 0.5f, 0}};
        const osg::Vec4 colors[] = {randomColor(), randomColor(), randomColor(), randomColor()};
        osg::ref_ptr<osg::Geometry> mesh = new osg::Geometry;
        mesh->setVertexArray(new osg::Vec3Array(4, corners));
        if (kind % 3)
            mesh->setColorArray(new osg::Vec4Array(4, colors),
                                kind % 3 == 1 ? osg::Array::BIND_OVERALL : osg::Array::BIND_PER_VERTEX);
        const GLushort indices[] = {1, 2, 3, 0};
        const GLenum mode = kind & 1 ? GL_QUADS : GL_TRIANGLE_FAN;
        if (kind & 4)
            mesh->addPrimitiveSet(new osg::DrawElementsUShort(mode, 4, indices));
        else
            mesh->addPrimitiveSet(new osg::DrawArrays(mode, 0, 4));
        return mesh;
    }

    void editSomething()
    {
        osg::Geometry& mesh = *meshes[below(meshes.size())];
        osg::MatrixTransform& place =
            *root->getChild(below(root->getNumChildren()))->asTransform()->asMatrixTransform();
        switch (below(7))
        {
        case 0: place.setMatrix(randomPlace()); break;
        case 1: place.setNodeMask(~place.getNodeMask()); break;
        case 2: place.getOrCreateStateSet()->setAttribute(new osg::ShadeModel(osg::ShadeModel::FLAT)); break;
        case 3:
            mesh.setColorArray(new osg::Vec4Array(1, std::array{randomColor()}.data()), osg::Array::BIND_OVERALL);
            break;
        case 4: mesh.getPrimitiveSet(0)->setMode(GL_TRIANGLE_STRIP); break;
        case 5: place.setChild(0, makeMesh(int(below(12)))); break;
        default: static_cast<osg::Vec3Array&>(*mesh.getVertexArray())[0].x() -= 0.125f; mesh.getVertexArray()->dirty();
        }
    }

    std::vector<osg::Vec4ub> draw(bool batching)
    {
        settings->setBatching(batching);
        canvas.draw(root.get());
        return canvas.pixels();
    }

    std::mt19937 dice{7};
    std::vector<osg::ref_ptr<osg::Geometry>> meshes;
    osg::ref_ptr<osg::Group> root = new osg::Group;
    osg::ref_ptr<osg::DisplaySettings> settings = new osg::DisplaySettings;
};
TEST_ON_ALL_PROFILES(BatchingTest);

TEST_P(BatchingTest, EditedScenesLookTheSameWithAndWithout)
{
    for (int frame = 0; frame < 40; ++frame)
    {
        const std::vector<osg::Vec4ub> batched = draw(true), single = draw(false);
        int different = 0;
        for (std::size_t i = 0; i < single.size(); ++i)
            for (int channel = 0; channel < 3; ++channel)
                different += std::abs(batched[i][channel] - single[i][channel]) > 1;
        ASSERT_EQ(different, 0) << "in frame " << frame;
        editSomething();
    }
}

TEST_P(BatchingTest, ManyMeshesOfOneStateTakeOneDrawCall)
{
    osg::GLExtensions& gl = *canvas.state().get<osg::GLExtensions>();
    root->removeChildren(0, root->getNumChildren());
    for (int i = 0; i < 100; ++i)
    {
        root->addChild(new osg::MatrixTransform(randomPlace()));
        root->getChild(i)->asGroup()->addChild(meshes[0]);
    }
    static std::vector<GLsizei> instanceCounts;
    instanceCounts.clear();
    // This is the path of plain OpenGL 3.3 and ES 3.0.
    gl.isBaseInstanceSupported = false;
    const auto real = std::exchange(gl.glDrawElementsInstanced, [](GLenum, GLsizei, GLenum, const void*,
                                                                   GLsizei count) { instanceCounts.push_back(count); });
    draw(true);
    gl.glDrawElementsInstanced = real;
    EXPECT_EQ(instanceCounts, std::vector<GLsizei>{100});
}

TEST_P(BatchingTest, TheInstanceBufferKeepsItsSizeUnlessMostOfItWouldBePadding)
{
    osg::GLExtensions& gl = *canvas.state().get<osg::GLExtensions>();
    static decltype(gl.glBufferData) real;
    static GLsizeiptr uploaded;
    real = std::exchange(gl.glBufferData, [](GLenum target, GLsizeiptr size, const void* data, GLenum usage) {
        if (target == GL_COPY_WRITE_BUFFER && usage == GL_STREAM_DRAW) uploaded = size;
        real(target, size, data, usage);
    });
    std::vector<GLsizeiptr> instances;
    for (const int count : {100, 90, 20, 20, 30})
    {
        root->removeChildren(0, root->getNumChildren());
        for (int i = 0; i < count; ++i) root->addChild(meshes[0]);
        draw(true);
        instances.push_back(uploaded / GLsizeiptr(3 * sizeof(osg::Vec4f)));
    }
    gl.glBufferData = real;
    EXPECT_EQ(instances, (std::vector<GLsizeiptr>{100, 100, 100, 20, 30}));
}

TEST_P(BatchingTest, ContextsWithoutBaseInstancesDrawTheSame)
{
    const std::vector<osg::Vec4ub> expected = draw(true);
    canvas.state().get<osg::GLExtensions>()->isBaseInstanceSupported = false;
    EXPECT_TRUE(draw(true) == expected);
}

TEST_P(BatchingTest, AMeshThatKeepsChangingStopsHavingTheOthersChecked)
{
    root->getChild(0)->asGroup()->addChild(meshes[1]);
    const auto editAndDraw = [&] {
        meshes[1]->getVertexArray()->dirty();
        meshes[1]->dirtyGLObjects();
        draw(true);
        return osg::BufferData::getWatchedEditCount();
    };
    for (int frame = 0; frame < 6; ++frame) editAndDraw();
    EXPECT_EQ(editAndDraw(), editAndDraw());
}

TEST_P(BatchingTest, ADrawCallbackRunsForEachLeafWithItsOwnMatrix)
{
    struct Recorder : osg::Drawable::DrawCallback
    {
        void drawImplementation(osg::RenderInfo& info, const osg::Drawable*) const override
        {
            places.push_back(info.getState()->getModelViewMatrix().getTrans().x());
        }
        mutable std::vector<double> places;
    };
    draw(true);
    auto* recorder = new Recorder;
    meshes[0]->setDrawCallback(recorder);
    root->removeChildren(0, root->getNumChildren());
    for (const double x : {-1, 2})
    {
        auto* place = new osg::MatrixTransform(osg::Matrix::translate(x, 0, 0));
        place->addChild(meshes[0]);
        place->addChild(meshes[1]);
        root->addChild(place);
    }
    draw(true);
    EXPECT_EQ(recorder->places, (std::vector<double>{-1, 2}));
}
} // namespace batching_test
