#include "../../osgUtil/optimizer/Scenes.h"
#include "support/Canvas.h"

#include <osg/LightSource>
#include <osg/PolygonMode>
#include <osg/ShadeModel>
#include <osg/ShaderMode>

namespace optimizerTest
{
namespace
{

class OptimizerPictureTest : public test::CanvasTest
{
protected:
    /// The canvas then shows the optimized scene.
    template<class Build> int pixelsChangedBy(unsigned options, Build build)
    {
        canvas.draw(build());
        const std::vector<osg::Vec4ub> before = canvas.pixels();
        const ref_ptr<osg::Node> scene = build();
        optimize(scene, options);
        canvas.draw(scene);

        int changed = 0;
        for (std::size_t i = 0; i < before.size(); ++i)
        {
            const auto differs = [&](int channel) {
                return std::abs(before[i][channel] - canvas.pixels()[i][channel]) > 2;
            };
            changed += differs(0) || differs(1) || differs(2);
        }
        return changed;
    }
};
TEST_ON_ALL_PROFILES(OptimizerPictureTest);

template<class Kind> ref_ptr<Kind> withMode(ref_ptr<Kind> node, GLenum mode, bool on)
{
    node->getOrCreateStateSet()->setMode(mode, on);
    return node;
}

/// Three quads in a row, with another colour at each vertex.
ref_ptr<osg::Geode> motleyRow(GLenum mode)
{
    const auto geode = geodeOf({});
    for (const float x : {-3.6f, -1.1f, 1.4f})
    {
        const auto quad = shapeOf(mode, {{x, -2.1f, 0}, {x + 2, -2.1f, 0}, {x + 2, 2.1f, 0}, {x, 2.1f, 0}});
        const Vec3 colors[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 0}};
        quad->setColorArray(new osg::Vec3Array(osg::Array::BIND_PER_VERTEX, 4, colors));
        geode->addChild(quad);
    }
    return withMode(geode, GL_LIGHTING, false);
}

TEST_P(OptimizerPictureTest, AMirrorKeepsWhichSideIsCulled)
{
    const auto build = [] {
        const auto facing = squareAt({2, 0, 0}, {1, 0, 0, 1}), away = squareAt({}, {0, 1, 0, 1});
        away->setVertexArray(shapeOf(GL_QUADS, {{-3, -1, 0}, {-3, 1, 0}, {-1, 1, 0}, {-1, -1, 0}})->getVertexArray());
        static_cast<osg::Vec3Array*>(away->getNormalArray())->at(0).set(0.6f, 0, 0.8f);
        return withMode(over({staticOver(Matrix::scale(-1, 1, 1), {geodeOf({facing, away})})}), GL_CULL_FACE, true);
    };
    EXPECT_EQ(pixelsChangedBy(Optimizer::DEFAULT_OPTIMIZATIONS, build), 0);
    EXPECT_PIXEL(canvas, 16, 32, test::background);
    EXPECT_PIXEL(canvas, 48, 32, Vec3(0, 189, 0) / 255);
}

TEST_P(OptimizerPictureTest, ALightStaysWithItsGeometry)
{
    const auto build = [] {
        const ref_ptr<osg::LightSource> lamp = new osg::LightSource;
        lamp->getLight()->setLightNum(1);
        lamp->getLight()->setDiffuse({1, 1, 1, 1});
        lamp->getLight()->setPosition({0, 0, 0, 1});
        const auto root = over({staticOver(Matrix::translate(0, 0, 5), {lamp, geodeOf({squareAt({0, 0, -3})})})});
        return withMode(withMode(root, GL_LIGHT0, false), GL_LIGHT1, true);
    };
    EXPECT_EQ(pixelsChangedBy(Optimizer::DEFAULT_OPTIMIZATIONS, build), 0);
    EXPECT_PIXEL(canvas, 32, 32, Vec3(1, 1, 1));
}

TEST_P(OptimizerPictureTest, AnAtlasKeepsEachSquaresImage)
{
    const auto build = [] {
        const auto left = textured(squareAt({-2, 0, 0}), plainTexture({255, 0, 0}));
        const auto right = textured(squareAt({2, 0, 0}), plainTexture({0, 255, 0}));
        right->setTexCoordArray(0, left->getTexCoordArray(0));
        return withMode(geodeOf({left, right}), GL_LIGHTING, false);
    };
    EXPECT_EQ(pixelsChangedBy(Optimizer::TEXTURE_ATLAS_BUILDER, build), 0);
    EXPECT_PIXEL(canvas, 16, 32, Vec3(1, 0, 0));
    EXPECT_PIXEL(canvas, 48, 32, Vec3(0, 1, 0));
}

TEST_P(OptimizerPictureTest, AModeStillSeesObjectSpace)
{
    const auto build = [] {
        const ref_ptr<osg::ShaderMode> stain = new osg::ShaderMode("stain");
        stain->addInput("vec4", "objectPosition");
        stain->addOutput("vec4", "color");
        stain->addCode(osg::Shader::FRAGMENT, osg::Shader::MAIN, "color = vec4(step(0.0, objectPosition.x), 0, 0, 1);");
        auto root = over({staticOver(Matrix::translate(2, 0, 0), {squareAt()})});
        root->getOrCreateStateSet()->setAttribute(new osg::ShaderAttribute(stain));
        return root;
    };
    EXPECT_EQ(pixelsChangedBy(Optimizer::DEFAULT_OPTIMIZATIONS, build), 0);
    EXPECT_PIXEL(canvas, 44, 32, Vec3(0, 0, 0));
    EXPECT_PIXEL(canvas, 52, 32, Vec3(1, 0, 0));
}

TEST_P(OptimizerPictureTest, TransparentDrawablesAreStillSorted)
{
    const auto build = [] {
        const auto geode = geodeOf({squareAt({0, 0, 1}, {1, 0, 0, 0.5f}), squareAt({0.5f, 0, 0}, {1, 0, 0, 0.5f})});
        geode->getOrCreateStateSet()->setRenderingHint(osg::StateSet::TRANSPARENT_BIN);
        return withMode(geode, GL_BLEND, true);
    };
    EXPECT_EQ(pixelsChangedBy(Optimizer::DEFAULT_OPTIMIZATIONS, build), 0);
}

TEST_P(OptimizerPictureTest, FlatShadingAndWireframesSurviveTheMeshOptions)
{
    const ref_ptr<osg::StateAttribute> attributes[] = {
        new osg::ShadeModel(osg::ShadeModel::FLAT),
        new osg::PolygonMode(osg::PolygonMode::FRONT_AND_BACK, osg::PolygonMode::LINE)};
    const unsigned indexing = Optimizer::INDEX_MESH | Optimizer::VERTEX_POSTTRANSFORM | Optimizer::VERTEX_PRETRANSFORM;
    for (const auto& attribute : attributes)
        for (const GLenum mode : {GL_POLYGON, GL_QUADS, GL_TRIANGLE_FAN})
            for (const unsigned options :
                 {unsigned(Optimizer::ALL_OPTIMIZATIONS), indexing | Optimizer::TESSELLATE_GEOMETRY})
            {
                const auto build = [&] {
                    auto row = motleyRow(mode);
                    row->getStateSet()->setAttribute(attribute);
                    return row;
                };
                EXPECT_EQ(pixelsChangedBy(options, build), 0)
                    << attribute->className() << ' ' << mode << ' ' << options;
            }
}

} // namespace
} // namespace optimizerTest
