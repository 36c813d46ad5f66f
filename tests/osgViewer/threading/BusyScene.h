#pragma once

#include "support/Quad.h"

#include <osg/AutoTransform>
#include <osg/Camera>
#include <osg/Material>
#include <osg/MatrixTransform>
#include <osg/Program>
#include <osg/Texture2D>

#include <cstring>
#include <functional>

namespace threading_test
{

/// Calls the function in each update, with the frame's number.
inline void onUpdate(osg::Node& node, std::function<void(unsigned int)> edit)
{
    struct Callback : osg::NodeCallback
    {
        void operator()(osg::Node* node, osg::NodeVisitor* visitor) override
        {
            edit(visitor->getFrameStamp()->getFrameNumber());
            traverse(node, visitor);
        }
        std::function<void(unsigned int)> edit;
    };
    auto* callback = new Callback;
    callback->edit = std::move(edit);
    node.addUpdateCallback(callback);
}

inline osg::Vec4 colorOf(unsigned int frame)
{
    return {float(frame % 2), float(frame % 3) / 2, float(frame % 5) / 4, 1};
}

inline osg::ref_ptr<osg::Geometry> texturedQuad(osg::Texture* texture, const osg::Vec3& center)
{
    osg::ref_ptr<osg::Geometry> quad = test::makeQuad({1, 1, 1, 1}, 0.8f, center);
    quad->getOrCreateStateSet()->setTextureAttributeAndModes(0, texture);
    return quad;
}

/// Its texture drops the image once every context has it.
inline osg::ref_ptr<osg::Geometry> picturedQuad(unsigned char grey, const osg::Vec3& center)
{
    auto* image = new osg::Image;
    image->allocateImage(4, 4, 1, GL_RGB, GL_UNSIGNED_BYTE);
    std::memset(image->data(), grey, image->getTotalSizeInBytes());
    auto* texture = new osg::Texture2D(image);
    texture->setUnRefImageDataAfterApply(true);
    return texturedQuad(texture, center);
}

/// A camera that draws a moving square into a texture, and a quad that shows it.
inline void addRenderToTexture(osg::Group& root, const osg::Vec3& center)
{
    auto* texture = new osg::Texture2D;
    texture->setTextureSize(16, 16);
    texture->setInternalFormat(GL_RGBA);
    texture->setFilter(osg::Texture::MIN_FILTER, osg::Texture::LINEAR);
    auto* moving = new osg::MatrixTransform;
    moving->addChild(test::makeQuad({1, 1, 0, 1}, 0.4f));
    onUpdate(*moving,
             [moving](unsigned int frame) { moving->setMatrix(osg::Matrix::translate(frame % 4 * 0.2, 0, 0)); });

    auto* camera = new osg::Camera;
    camera->setReferenceFrame(osg::Transform::ABSOLUTE_RF);
    camera->setRenderOrder(osg::Camera::PRE_RENDER);
    camera->setRenderTargetImplementation(osg::Camera::FRAME_BUFFER_OBJECT);
    camera->setComputeNearFarMode(osg::Camera::DO_NOT_COMPUTE_NEAR_FAR);
    camera->setCullingMode(osg::Camera::NO_CULLING);
    camera->setViewport(0, 0, 16, 16);
    camera->attach(osg::Camera::COLOR_BUFFER, texture);
    camera->addChild(moving);
    root.addChild(camera);
    root.addChild(texturedQuad(texture, center));
}

/// A StateSet, above its drawable, and an array that are edited in every update.
inline void addDynamicParts(osg::Group& root)
{
    auto* above = new osg::Group;
    above->addChild(test::makeQuad(0.8f, {-3, 3, 0}));
    osg::StateSet* state = above->getOrCreateStateSet();
    state->setDataVariance(osg::Object::DYNAMIC);
    onUpdate(root, [state](unsigned int frame) {
        auto* material = new osg::Material;
        material->setEmission(osg::Material::FRONT_AND_BACK, colorOf(frame));
        state->clear();
        state->setAttribute(material);
    });
    above->getChild(0)->getOrCreateStateSet()->setMode(GL_CULL_FACE, osg::StateAttribute::ON);
    root.addChild(above);

    osg::Geometry* edited = test::makeQuad({1, 1, 1, 1}, 0.8f, {-1, 3, 0}).release();
    edited->setDataVariance(osg::Object::DYNAMIC);
    root.addChild(edited);
    onUpdate(root, [edited](unsigned int frame) {
        static_cast<osg::Vec4Array&>(*edited->getColorArray()).front() = colorOf(frame + 1);
        edited->getColorArray()->dirty();
    });
}

/// Every frame of it differs from the last, and depends only on its number.
inline osg::ref_ptr<osg::Group> busyScene()
{
    osg::ref_ptr<osg::Group> root = new osg::Group;
    addDynamicParts(*root);

    // All that is here is STATIC, and is thrown away in the next update.
    auto* passing = new osg::Group;
    onUpdate(*passing, [passing](unsigned int frame) {
        passing->removeChildren(0, passing->getNumChildren());
        for (int i = 0; i < 20; ++i)
            passing->addChild(test::makeQuad(colorOf(frame + i), 0.15f, {i * 0.4f - 3.8f, 1, 0}));
        passing->addChild(picturedQuad(static_cast<unsigned char>(frame * 20), {1, 3, 0}));
        addRenderToTexture(*passing, {3, 3, 0});
    });
    root->addChild(passing);

    root->addChild(picturedQuad(200, {-3, -1, 0}));
    addRenderToTexture(*root, {-1, -1, 0});
    auto* facing = new osg::AutoTransform;
    facing->setAutoRotateMode(osg::AutoTransform::ROTATE_TO_SCREEN);
    facing->addChild(test::makeQuad({0, 1, 1, 1}, 0.8f, {1, -1, 0}));
    root->addChild(facing);

    auto* program = new osg::Program;
    program->addShader(new osg::Shader(osg::Shader::FRAGMENT,
                                       "uniform float osg_SimulationTime;\n"
                                       "void main() { gl_FragColor = vec4(osg_SimulationTime / 16.0); }"));
    root->addChild(test::makeQuad(0.8f, {3, -1, 0}));
    root->getChild(root->getNumChildren() - 1)->getOrCreateStateSet()->setAttribute(program);
    return root;
}

} // namespace threading_test
