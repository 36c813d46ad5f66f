#include "NativeFiles.h"

#include <osg/AnimationPath>
#include <osg/Billboard>
#include <osg/BindImageTexture>
#include <osg/Camera>
#include <osg/ClipNode>
#include <osg/DispatchCompute>
#include <osg/DrawPixels>
#include <osg/LightSource>
#include <osg/Material>
#include <osg/MatrixTransform>
#include <osg/MultiShaderMode>
#include <osg/OcclusionQueryNode>
#include <osg/PagedLOD>
#include <osg/PolygonStipple>
#include <osg/PrimitiveSetIndirect>
#include <osg/Program>
#include <osg/ShapeDrawable>
#include <osg/StateSetSwitchNode>
#include <osg/Switch>
#include <osg/Texture2D>
#include <osg/TextureBuffer>
#include <osg/TransferFunction>
#include <osg/ValueObject>
#include <osg/VertexProgram>
#include <osgUtil/DeferredRenderer>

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

osg::ShaderAttribute* tintAttribute()
{
    auto* mode = new osg::MultiShaderMode("tint", 3);
    mode->addInput("vec4", "color", "vec4(1.0, \t0.5, 0.0, 1.0)");
    mode->addOutput("vec4", "color");
    mode->setPosition(0.25f);
    mode->addGLMode(0x7001);
    mode->addCode(osg::Shader::FRAGMENT, osg::Shader::VARS, "uniform vec3 tint@; // \"}\" <&>");
    mode->addCode(osg::Shader::FRAGMENT, osg::Shader::MAIN, "{\n    color.rgb *= tint@;\n}");
    auto* attribute = new osg::ShaderAttribute(mode);
    attribute->addUniform(new osg::Uniform("tint3", osg::Vec3(1, 0, 0)));
    return attribute;
}

osg::Material* materialWithComponent()
{
    auto* shader = new osg::Shader(osg::Shader::VERTEX, "void lift()\n{}");
    shader->addCodeInjection(-1, "void lift();\n");
    shader->addCodeInjection(0.5f, "lift();");
    auto* component = new osg::ShaderComponent;
    component->addShader(shader);
    auto* material = new osg::Material;
    material->setShaderComponent(component);
    return material;
}

void addIndirectSets(osg::Geometry& geometry)
{
    auto* runs = new osg::DefaultIndirectCommandDrawArrays;
    runs->asVector() = {{3, 1, 0, 0}, {2, 4, 1, 5}};
    auto* arrays = new osg::MultiDrawArraysIndirect(GL_TRIANGLES, 1, 1);
    arrays->setIndirectCommandArray(runs);
    geometry.addPrimitiveSet(arrays);

    auto* ranges = new osg::DefaultIndirectCommandDrawElements;
    ranges->asVector() = {{2, 1, 1, 1, 7}};
    const GLushort indices[] = {1, 0, 1};
    auto* elements = new osg::MultiDrawElementsIndirectUShort(GL_LINES, 3, indices);
    elements->setIndirectCommandArray(ranges);
    geometry.addPrimitiveSet(elements);
}

} // namespace

osg::ref_ptr<osg::Group> composedScene()
{
    auto* deferred = new osgUtil::DeferredRenderer;
    deferred->getLightingStateSet()->setMode(GL_FOG, osg::StateAttribute::ON);
    deferred->addChild(triangle().get());

    auto* node = new osg::StateSetSwitchNode(8);
    node->setName("terrain");
    node->setMaskShift(4);
    node->getOrCreateStateSet()->setAttribute(materialWithComponent());
    osg::ShaderAttribute* tint = tintAttribute();
    node->getOrCreateSlotStateSet(1)->setAttribute(tint);
    node->setSlotStateSet(7, node->getSlotStateSet(1));
    node->getStateSet()->setAttribute(tint, osg::StateAttribute::OVERRIDE);
    node->addChild(deferred);

    const osg::ref_ptr<osg::Camera> camera = new osg::Camera;
    osg::StateSetSwitchNode::setCameraSlot(*camera, 7);
    camera->addChild(node);
    return camera;
}

osg::ref_ptr<osg::Group> computingScene()
{
    const osg::ref_ptr<osg::OcclusionQueryNode> root = new osg::OcclusionQueryNode;
    root->setVisibilityThreshold(0);
    root->addChild(triangle().get());
    addIndirectSets(*root->getChild(0)->asGeometry());
    root->addChild(new osg::DispatchCompute(4, 2, 1));

    osg::Texture2D* texture = SceneMaker{std::mt19937(1)}.texture();
    auto* pixels = new osg::DrawPixels;
    pixels->setImage(texture->getImage());
    pixels->setSubImageDimensions(1, 0, 2, 1);
    root->addChild(pixels);

    auto* buffer = new osg::TextureBuffer(new osg::FloatArray(4));
    buffer->setInternalFormat(GL_R32F);
    root->getOrCreateStateSet()->setTextureAttribute(2, buffer);
    root->getStateSet()->setAttribute(new osg::BindImageTexture(1, texture, osg::BindImageTexture::WRITE_ONLY));

    auto* colors = new osg::TransferFunction1D;
    colors->assign({{-1, {1, 0, 0, 1}}, {3, {0, 0, 1, 0}}});
    root->setUserData(colors);
    return root;
}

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
