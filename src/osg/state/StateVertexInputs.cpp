// State's current vertex values, attribute aliases and buffer bindings.
#include <osg/State>

#include "osg/pipeline/Pipeline.h"
#include "osg/shaders/GlslText.h"

namespace osg
{
void State::setCurrentVertexValue(unsigned int slot, const Vec4f& value)
{
    if (slot >= pipeline::VertexSlotCount) return;
    _pipeline->setVertexValue(slot, value);
}

void State::Vertex(float x, float y, float z, float w)
{
    if (get<GLExtensions>()->isCompatibilityProfile) glVertex4f(x, y, z, w);
}

void State::MultiTexCoord(unsigned int unit, float x, float y, float z, float w)
{
    if (unit < pipeline::maxTextureUnits) setCurrentVertexValue(pipeline::VertexTexCoord0 + unit, Vec4f(x, y, z, w));
}

void State::VerteAttrib(unsigned int location, float x, float y, float z, float w)
{
    get<GLExtensions>()->glVertexAttrib4f(location, x, y, z, w);
    setCurrentVertexValue(pipeline::currentLayout(*this).slotAt(location), Vec4f(x, y, z, w));
}

void State::resetVertexAttributeAlias(bool compactAliasing, unsigned int numTextureUnits)
{
    _attributeBindingList.clear();
    const auto alias = [this](GLuint location, const std::string& name, const char* type) {
        _attributeBindingList["osg_" + name] = location;
        return VertexAttribAlias(location, "gl_" + name, "osg_" + name, std::string(type) + ' ');
    };
    // The other layout is the one in which NVIDIA's drivers alias the conventional arrays.
    const GLuint firstUnit = compactAliasing ? 3 : 8;
    _vertexAlias = alias(0, "Vertex", "vec4");
    _normalAlias = alias(compactAliasing ? 1 : 2, "Normal", "vec3");
    _colorAlias = alias(compactAliasing ? 2 : 3, "Color", "vec4");
    _secondaryColorAlias = alias(compactAliasing ? 3 + numTextureUnits : 4, "SecondaryColor", "vec4");
    _fogCoordAlias = alias(compactAliasing ? 4 + numTextureUnits : 5, "FogCoord", "float");
    _texCoordAliasList.clear();
    for (unsigned unit = 0; unit < numTextureUnits; ++unit)
        _texCoordAliasList.push_back(alias(firstUnit + unit, "MultiTexCoord" + std::to_string(unit), "vec4"));
}

bool State::convertVertexShaderSourceToOsgBuiltIns(std::string& source) const
{
    const bool lacksBuiltIns = _glExtensions && !_glExtensions->isCompatibilityProfile;
    glsl::SplitSource split = glsl::splitDirectives(source, true);
    std::string declarations;
    const auto replace = [&](const std::string& builtIn, const std::string& name, const std::string& declaration) {
        if (!glsl::mentions(split.body, builtIn)) return;
        if (!glsl::mentions(split.body, name)) declarations.append(declaration).append(name) += "; ";
        split.body = glsl::rename(split.body, {{builtIn, name}});
    };

    if (_useModelViewAndProjectionUniforms || lacksBuiltIns)
    {
        if (glsl::mentions(split.body, "ftransform"))
            split.body = "vec4 osg_ftransform() { return gl_ModelViewProjectionMatrix * gl_Vertex; } " +
                         glsl::rename(split.body, {{"ftransform", "osg_ftransform"}});
        for (const std::string name : {"ModelViewMatrix", "ProjectionMatrix", "ModelViewProjectionMatrix"})
            replace("gl_" + name, "osg_" + name, "uniform mat4 ");
        replace("gl_NormalMatrix", "osg_NormalMatrix", "uniform mat3 ");
    }
    if (_useVertexAttributeAliasing || lacksBuiltIns)
    {
        VertexAttribAliasList aliases = _texCoordAliasList;
        aliases.insert(aliases.end(), {_vertexAlias, _normalAlias, _colorAlias, _secondaryColorAlias, _fogCoordAlias});
        const std::string qualifier = split.version >= 130 ? "in " : "attribute ";
        for (const VertexAttribAlias& alias : aliases)
            replace(alias._glName, alias._osgName, qualifier + alias._declaration);
    }
    if (declarations.empty()) return false;
    const char* firstLine = split.version >= 300 ? "\n#line 1\n" : "\n#line 0\n";
    source = split.versionLine + split.extensions + declarations + firstLine + split.body;
    return true;
}

void State::disableAllVertexArrays()
{
    lazyDisablingOfVertexAttributes();
    applyDisablingOfVertexAttributes();
}

void State::dirtyAllVertexArrays()
{
    _vas->dirty();
    _vas->resetBufferObjectPointers();
}

void State::bindVertexBufferObject(GLBufferObject* buffer)
{
    if (buffer)
        _vas->bindVertexBufferObject(buffer);
    else
        _vas->unbindVertexBufferObject();
}

void State::bindElementBufferObject(GLBufferObject* buffer)
{
    if (buffer)
        _vas->bindElementBufferObject(buffer);
    else
        _vas->unbindElementBufferObject();
}

void State::bindBuffer(GLBufferObject*& current, GLBufferObject* buffer, GLenum target)
{
    if (buffer && buffer->isDirty()) buffer->compileBuffer();
    if (buffer)
        buffer->bindBuffer();
    else if (current)
        get<GLExtensions>()->glBindBuffer(target, 0);
    current = buffer;
}
} // namespace osg
