#include "AttributeOrder.h"

#include "ByteKey.h"
#include "NodeKinds.h"

#include <osg/ShaderMode>

#include <cstring>

namespace osgUtil::passes
{
namespace
{

/// For textures that compare as equal. Images do so by their file names, which need not be unique.
int orderOfPixels(const osg::Texture& a, const osg::Texture& b)
{
    for (unsigned face = 0; face < a.getNumImages(); ++face)
    {
        const osg::Image *left = a.getImage(face), *right = b.getImage(face);
        if (left->data() == right->data()) continue;
        osg::Image::DataIterator leftRun(left), rightRun(right);
        for (; leftRun.valid() && rightRun.valid(); ++leftRun, ++rightRun)
            if (const int order = std::memcmp(leftRun.data(), rightRun.data(), leftRun.size())) return order;
    }
    return 0;
}

/// All of a ShaderAttribute but its shaders and the values of its uniforms.
std::string outlineOf(const osg::ShaderAttribute& attribute)
{
    ByteKey key;
    key.add(attribute.getType(), attribute.getMember(), attribute.getNumShaders(), attribute.getNumUniforms());
    const osg::ShaderComponent* component = attribute.getShaderComponent();
    if (!component || !isExactly<osg::ShaderComponent, osg::ShaderMode>(*component))
    {
        key.add(component);
        return key.bytes();
    }

    key.add(component->getGLModes().size());
    for (const GLenum mode : component->getGLModes()) key.add(mode);
    if (const osg::ShaderMode* mode = component->asShaderMode())
    {
        key.add(mode->getPosition(), mode->getInputs().size());
        for (const auto* values : {&mode->getInputs(), &mode->getOutputs()})
            for (const auto& value : *values)
                for (const std::string* text : {&value.type, &value.name, &value.defaultValue}) key.addText(*text);
    }
    return key.bytes();
}

int orderOfShaderAttributes(const osg::ShaderAttribute& a, const osg::ShaderAttribute& b)
{
    if (const int order = outlineOf(a).compare(outlineOf(b))) return order;
    for (unsigned i = 0; i < a.getNumShaders(); ++i)
        if (const int order = a.getShader(i)->compare(*b.getShader(i))) return order;
    for (unsigned i = 0; i < a.getNumUniforms(); ++i)
        if (const int order = a.getUniform(i)->compare(*b.getUniform(i))) return order;
    return 0;
}

const osg::ShaderAttribute* asShaderAttribute(const osg::StateAttribute& attribute)
{
    return isExactly<osg::ShaderAttribute>(attribute) ? static_cast<const osg::ShaderAttribute*>(&attribute) : nullptr;
}

} // namespace

bool isStillImage(const osg::Image* image)
{
    return image && image->valid() && isExactly<osg::Image>(*image) && !isDynamic(*image);
}

bool isKnownByValue(const osg::StateAttribute& attribute)
{
    if (!osg::isOfLibraryClass(attribute)) return false;
    if (const osg::Texture* texture = attribute.asTexture())
    {
        // A texture without an image is filled by a camera or by the application.
        for (unsigned face = 0; face < texture->getNumImages(); ++face)
            if (!isStillImage(texture->getImage(face))) return false;
        return texture->getNumImages() > 0;
    }
    if (const osg::ShaderAttribute* shaded = asShaderAttribute(attribute))
    {
        for (unsigned i = 0; i < shaded->getNumUniforms(); ++i)
            if (isDynamic(*shaded->getUniform(i))) return false;
        return !shaded->getShaderComponent() || !isDynamic(*shaded->getShaderComponent());
    }
    return true;
}

int orderByValue(const osg::StateAttribute& a, const osg::StateAttribute& b)
{
    if (&a == &b) return 0;
    if (const auto* left = asShaderAttribute(a); left && asShaderAttribute(b))
        return orderOfShaderAttributes(*left, *asShaderAttribute(b));
    if (const int order = a.compare(b)) return order;
    if (a.getOwnShaderComponent() != b.getOwnShaderComponent())
        return std::less<>()(a.getOwnShaderComponent(), b.getOwnShaderComponent()) ? -1 : 1;
    return a.asTexture() ? orderOfPixels(*a.asTexture(), *b.asTexture()) : 0;
}

} // namespace osgUtil::passes
