#include "NativeFiles.h"

#include <osg/AnimationPath>
#include <osg/Billboard>
#include <osg/Camera>
#include <osg/ClipNode>
#include <osg/LightSource>
#include <osg/Material>
#include <osg/MatrixTransform>
#include <osg/PagedLOD>
#include <osg/PolygonStipple>
#include <osg/Program>
#include <osg/ShapeDrawable>
#include <osg/Switch>
#include <osg/Texture2D>
#include <osg/ValueObject>
#include <osg/VertexProgram>

#include <random>

namespace nativeTest
{

namespace
{

struct SceneMaker
{
    std::mt19937 dice;

    float real() { return std::uniform_real_distribution<float>(0.1f, 100)(dice); }
    osg::Vec3 point() { return {real(), real(), real()}; }

    osg::Texture2D* texture()
    {
        auto* image = new osg::Image;
        image->allocateImage(3, 2, 1, GL_RGB, GL_UNSIGNED_BYTE);
        for (unsigned int i = 0; i < image->getTotalSizeInBytes(); ++i) image->data()[i] = dice() % 256;
        return new osg::Texture2D(image);
    }

    void addShading(osg::StateSet& state)
    {
        auto* program = new osg::Program;
        program->addShader(new osg::Shader(osg::Shader::VERTEX, "// \"quoted\" }\nvoid main()\n{\n}\n"));
        program->addBindAttribLocation("tangent", 6);
        state.setAttribute(program);
        state.addUniform(new osg::Uniform("offset", point()));
        auto* assembly = new osg::VertexProgram;
        assembly->setMatrix(1, osg::Matrix::translate(point()));
        state.setAttribute(assembly);
    }

    osg::StateSet* state()
    {
        auto* state = new osg::StateSet;
        auto* material = new osg::Material;
        material->setDiffuse(osg::Material::BACK, osg::Vec4(point(), 1));
        state->setAttribute(material, osg::StateAttribute::OVERRIDE);
        state->setMode(GL_BLEND, osg::StateAttribute::ON | osg::StateAttribute::PROTECTED);
        state->setTextureAttributeAndModes(1, texture());
        GLubyte mask[128];
        for (GLubyte& bits : mask) bits = dice() % 256;
        state->setAttribute(new osg::PolygonStipple(mask));
        state->setRenderBinDetails(3, "DepthSortedBin");
        addShading(*state);
        return state;
    }

    osg::Node* leaves()
    {
        auto* billboard = new osg::Billboard;
        billboard->addDrawable(triangle(point()).get(), point());
        billboard->addDrawable(new osg::ShapeDrawable(new osg::Box(point(), real())), point());
        billboard->setStateSet(state());
        return billboard;
    }

    osg::Group* moving()
    {
        auto* path = new osg::AnimationPath;
        path->insert(real(), osg::AnimationPath::ControlPoint(point()));
        auto* transform = new osg::MatrixTransform(osg::Matrix::rotate(real(), point()));
        transform->setUpdateCallback(new osg::AnimationPathCallback(path));
        transform->setUserValue("speed", real());
        transform->addDescription("two\nlines");
        return transform;
    }

    osg::Group* camera()
    {
        auto* camera = new osg::Camera;
        camera->setViewport(1, 2, 30, 40);
        camera->setClearMask(GL_STENCIL_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        camera->attach(osg::Camera::COLOR_BUFFER, texture());
        camera->attach(osg::Camera::DEPTH_BUFFER, GL_RGBA);
        return camera;
    }
};

} // namespace

osg::ref_ptr<osg::Group> sampleScene(unsigned int seed)
{
    SceneMaker make{std::mt19937(seed)};
    auto* paged = new osg::PagedLOD;
    auto* lit = new osg::LightSource;
    lit->setLight(new osg::Light(2));
    auto* clipped = new osg::ClipNode;
    clipped->addClipPlane(new osg::ClipPlane(1, osg::Vec4d(make.point(), 1)));

    const osg::ref_ptr<osg::Switch> root = new osg::Switch;
    osg::Node* shared = make.leaves();
    for (osg::Group* parent : std::initializer_list<osg::Group*>{make.moving(), make.camera(), paged, clipped, lit})
    {
        parent->addChild(shared);
        parent->setNodeMask(make.dice());
        root->addChild(parent, make.dice() % 2 == 0);
    }
    paged->setRange(1, make.real(), 1000);
    paged->setFileName(1, "far tile.osgb");
    return root;
}

} // namespace nativeTest
