#pragma once

#include "support/Canvas.h"
#include "support/CapturedMessages.h"

#include <osg/Program>

namespace modern
{
using namespace osg;

inline const Vec3 red(1, 0, 0), green(0, 1, 0), blue(0, 0, 1), white(1, 1, 1);

/// Fills the canvas with the default quad, which it sees without any matrix.
inline const char* const plainVertex =
    "layout(location = 0) in vec4 corner; out vec2 place;"
    "void main() { place = corner.xy / 8.0 + 0.5; gl_Position = vec4(corner.xy / 4.0, 0, 1); }";

/// For what came with OpenGL 4.3 or ES 3.2 at the latest. No test may give a warning that it does not look at.
class ModernTest : public test::CanvasTest
{
protected:
    using Sources = std::initializer_list<std::pair<Shader::Type, std::string>>;

    void SetUp() override
    {
        if (gl().glVersion < (gl().isEsProfile ? 3.15f : 4.25f)) GTEST_SKIP() << "The driver is too old.";
        root->addChild(quad.get());
        root->getOrCreateStateSet()->setMode(GL_LIGHTING, StateAttribute::OFF);
    }
    void TearDown() override { EXPECT_EQ(messages.text(), ""); }

    GLExtensions& gl() { return *canvas.state().get<GLExtensions>(); }
    StateSet& state() { return *quad->getOrCreateStateSet(); }
    void draw() { canvas.draw(root.get()); }

    Program& use(Node& node, Sources sources)
    {
        const std::string head = gl().isEsProfile ? "#version 320 es\nprecision highp float;\n" : "#version 430\n";
        auto* program = new Program;
        for (const auto& [type, source] : sources) program->addShader(new Shader(type, head + source));
        node.getOrCreateStateSet()->setAttribute(program);
        return *program;
    }

    /// The quad gets the colour that a GLSL expression gives.
    Program& paint(const std::string& declarations, const std::string& color)
    {
        return use(*quad, {{Shader::VERTEX, plainVertex},
                           {Shader::FRAGMENT, "in vec2 place; out vec4 result;" + declarations +
                                                  "\nvoid main() { result = " + color + "; }"}});
    }

    test::CapturedMessages messages;
    ref_ptr<Group> root = new Group;
    ref_ptr<Geometry> quad = test::makeQuad(Vec4(white, 1));
};

template<class ArrayType>
ArrayType* arrayOf(std::initializer_list<typename ArrayType::ElementDataType> values, BufferObject* buffer = nullptr)
{
    auto* array = new ArrayType(values.begin(), values.end());
    array->setBufferObject(buffer);
    return array;
}

template<class Kind> ref_ptr<Kind> unfiltered(GLenum internalFormat)
{
    ref_ptr<Kind> texture = new Kind;
    texture->setInternalFormat(internalFormat);
    texture->setFilter(Texture::MIN_FILTER, Texture::NEAREST);
    texture->setFilter(Texture::MAG_FILTER, Texture::NEAREST);
    return texture;
}

} // namespace modern
