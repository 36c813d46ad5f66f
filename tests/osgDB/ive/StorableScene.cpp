#include "IveFiles.h"

#include <osg/AlphaFunc>
#include <osg/AnimationPath>
#include <osg/AutoTransform>
#include <osg/Billboard>
#include <osg/BlendColor>
#include <osg/BlendEquation>
#include <osg/BlendFunc>
#include <osg/Camera>
#include <osg/CameraView>
#include <osg/ClipNode>
#include <osg/ClusterCullingCallback>
#include <osg/CoordinateSystemNode>
#include <osg/CullFace>
#include <osg/Depth>
#include <osg/Fog>
#include <osg/LightModel>
#include <osg/LightSource>
#include <osg/LineStipple>
#include <osg/LineWidth>
#include <osg/Material>
#include <osg/MatrixTransform>
#include <osg/OccluderNode>
#include <osg/Point>
#include <osg/PolygonMode>
#include <osg/PolygonOffset>
#include <osg/PositionAttitudeTransform>
#include <osg/Program>
#include <osg/Scissor>
#include <osg/Sequence>
#include <osg/ShapeDrawable>
#include <osg/StencilTwoSided>
#include <osg/Switch>
#include <osg/TexEnv>
#include <osg/TexEnvCombine>
#include <osg/TexGenNode>
#include <osg/TexMat>
#include <osg/TextureCubeMap>

#include <random>

namespace iveTest
{

namespace
{

struct StorableMaker
{
    std::mt19937 dice;

    bool coin() { return dice() % 2 == 0; }
    float real() { return std::uniform_real_distribution<float>(0.1f, 1)(dice); }
    osg::Vec3 point() { return {real(), real(), real()}; }
    osg::Vec4 color() { return {point(), real()}; }
    template<class T> T oneOf(std::initializer_list<T> choices) { return choices.begin()[dice() % choices.size()]; }

    template<class T, class Fill> T* made(Fill fill)
    {
        T* object = new T;
        object->setName(std::to_string(dice()));
        object->setDataVariance(oneOf({osg::Object::STATIC, osg::Object::DYNAMIC}));
        fill(*object);
        return object;
    }

    template<class Texture> Texture* texture()
    {
        return made<Texture>([&](osg::Texture& it) {
            for (unsigned int i = 0; i < it.getNumImages(); ++i) it.setImage(i, smallImage(dice()).get());
            it.setWrap(it.WRAP_T, oneOf({it.MIRROR, it.REPEAT}));
            it.setFilter(it.MIN_FILTER, oneOf({it.NEAREST, it.NEAREST_MIPMAP_LINEAR}));
            it.setBorderColor(color());
            it.setResizeNonPowerOfTwoHint(coin());
            it.setShadowComparison(coin());
            if (coin()) it.setInternalFormat(GL_RGBA8);
        });
    }

    std::vector<osg::ref_ptr<osg::StateAttribute>> textureAttributes()
    {
        return {coin() ? static_cast<osg::Texture*>(texture<osg::Texture2D>()) : texture<osg::TextureCubeMap>(),
                made<osg::TexEnv>([&](auto& it) { it.setColor(color()); }),
                made<osg::TexEnvCombine>([&](auto& it) { it.setOperand1_RGB(GL_SRC_ALPHA); }),
                made<osg::TexGen>([&](auto& it) { it.setPlane(it.R, osg::Plane(0.1, 0.2, 0.3, real())); }),
                new osg::TexMat(osg::Matrix::translate(point()))};
    }

    std::vector<osg::ref_ptr<osg::StateAttribute>> attributes()
    {
        return {new osg::AlphaFunc(osg::AlphaFunc::GEQUAL, real()),
                new osg::BlendColor(color()),
                new osg::BlendEquation(osg::BlendEquation::RGBA_MAX, osg::BlendEquation::FUNC_SUBTRACT),
                new osg::BlendFunc(GL_ONE, GL_SRC_COLOR, coin() ? GL_ONE : GL_DST_ALPHA, GL_SRC_COLOR),
                new osg::ColorMask(coin(), coin(), coin(), coin()),
                new osg::CullFace(osg::CullFace::FRONT),
                new osg::Depth(osg::Depth::GREATER, real(), real(), coin()),
                new osg::LineStipple(3, static_cast<GLushort>(dice())),
                new osg::LineWidth(real()),
                new osg::Point(real()),
                new osg::PolygonMode(osg::PolygonMode::BACK, osg::PolygonMode::LINE),
                new osg::PolygonOffset(real(), real()),
                new osg::Scissor(1, 2, 3, 4),
                made<osg::Fog>([&](auto& it) { it.setColor(color()); }),
                made<osg::LightModel>([&](auto& it) { it.setTwoSided(coin()); }),
                made<osg::Material>([&](auto& it) {
                    it.setEmission(oneOf({it.BACK, it.FRONT_AND_BACK}), color());
                }),
                made<osg::StencilTwoSided>([&](auto& it) { it.setFunction(it.BACK, it.LESS, 2, dice()); }),
                made<osg::Program>([&](auto& it) { it.addShader(new osg::Shader(osg::Shader::FRAGMENT, "a\nb\n")); })};
    }

    osg::StateSet* state()
    {
        return made<osg::StateSet>([&](osg::StateSet& it) {
            for (const auto& attribute : attributes())
                if (coin()) it.setAttributeAndModes(attribute.get(), dice() % 8);
            for (const auto& attribute : textureAttributes())
                if (coin()) it.setTextureAttributeAndModes(dice() % 3, attribute.get(), dice() % 8);
            it.addUniform(new osg::Uniform("matrix", osg::Matrixf::translate(point())), dice() % 8);
            it.addUniform(new osg::Uniform("flag", coin()));
            if (coin()) it.setRenderBinDetails(-3, "DepthSortedBin", it.OVERRIDE_RENDERBIN_DETAILS);
        });
    }

    template<class Array> osg::Array* noise()
    {
        auto* array = new Array(osg::Array::BIND_PER_VERTEX, 3);
        auto* bytes = static_cast<unsigned char*>(const_cast<void*>(array->getDataPointer()));
        for (unsigned int i = 0; i < array->getTotalDataSize(); ++i) bytes[i] = dice() % 64;
        return array;
    }

    osg::Node* leaves()
    {
        const auto mesh = triangle(point());
        mesh->setNormalArray(noise<osg::Vec3bArray>());
        mesh->setColorArray(noise<osg::Vec4ubArray>(), osg::Array::BIND_OVERALL);
        mesh->setFogCoordArray(noise<osg::FloatArray>());
        mesh->setTexCoordArray(dice() % 3, noise<osg::Vec2dArray>());
        mesh->setVertexAttribArray(dice() % 8, noise<osg::Vec4sArray>());
        mesh->addPrimitiveSet(new osg::DrawArrays(GL_LINES, 1, 2, 4));
        mesh->setStateSet(state());
        return made<osg::Billboard>([&](auto& it) {
            it.setMode(oneOf({it.POINT_ROT_WORLD, it.AXIAL_ROT}));
            it.addDrawable(mesh.get(), point());
            it.addDrawable(new osg::ShapeDrawable(new osg::Box(point(), real())), point());
        });
    }

    std::vector<osg::ref_ptr<osg::Group>> transforms()
    {
        auto* path = new osg::AnimationPath;
        path->insert(real(), osg::AnimationPath::ControlPoint(point(), osg::Quat(color()), point()));
        return {new osg::MatrixTransform(osg::Matrix::rotate(real(), point())),
                made<osg::PositionAttitudeTransform>([&](auto& it) {
                    it.setAttitude(osg::Quat(color()));
                    it.setUpdateCallback(new osg::AnimationPathCallback(path, 0.1, 0.3));
                }),
                made<osg::AutoTransform>([&](auto& it) { it.setMaximumScale(1 + real()); }),
                made<osg::CameraView>([&](auto& it) { it.setFocalLength(real() / 3.0); }),
                made<osg::Camera>([&](auto& it) {
                    it.setClearColor(color());
                    it.setClearMask(GL_DEPTH_BUFFER_BIT);
                    it.setViewport(1, 2, 30, 40);
                    it.setProjectionMatrixAsPerspective(30, real(), 1, 10);
                    it.attach(it.COLOR_BUFFER1, texture<osg::Texture2D>());
                    if (coin()) it.setDrawBuffer(GL_FRONT);
                })};
    }

    std::vector<osg::ref_ptr<osg::Group>> otherGroups()
    {
        auto* occluder = new osg::ConvexPlanarOccluder;
        occluder->getOccluder().add(point());
        return {new osg::Switch,
                made<osg::LOD>([&](auto& it) { it.setRange(0, real(), 5); }),
                made<osg::Sequence>([&](auto& it) { it.setInterval(it.SWING, 0, 2); }),
                made<osg::LightSource>([&](auto& it) { it.setLight(new osg::Light(dice() % 8)); }),
                made<osg::ClipNode>([&](auto& it) { it.addClipPlane(new osg::ClipPlane(2, 0.1, 0.2, real(), 1)); }),
                made<osg::TexGenNode>([&](auto& it) { it.setTextureUnit(2); }),
                made<osg::OccluderNode>([&](auto& it) { it.setOccluder(occluder); }),
                made<osg::CoordinateSystemNode>([&](auto& it) { it.setEllipsoidModel(new osg::EllipsoidModel(9, 8)); }),
                made<osg::Group>([&](auto& it) {
                    it.setStateSet(state());
                    it.setCullCallback(new osg::ClusterCullingCallback(point(), {0, 0, 1}, real()));
                    it.setInitialBound(osg::BoundingSphere(point(), real()));
                    it.addDescription("two\nlines");
                })};
    }
};

} // namespace

osg::ref_ptr<osg::Group> storableScene(unsigned int seed)
{
    StorableMaker make{std::mt19937(seed)};
    std::vector<osg::ref_ptr<osg::Group>> parents = {new osg::Group};
    const osg::ref_ptr<osg::Node> shared = make.leaves();
    for (const auto& groups : {make.transforms(), make.otherGroups()})
        for (const osg::ref_ptr<osg::Group>& group : groups)
        {
            group->setNodeMask(make.dice());
            group->addChild(shared.get());
            parents[make.dice() % parents.size()]->addChild(group.get());
            parents.push_back(group);
        }
    return parents.front();
}

} // namespace iveTest
