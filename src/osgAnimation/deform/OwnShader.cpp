#include "OwnShader.h"

#include <cstring>

namespace osgAnimation
{
namespace
{
osg::Program* programOf(osg::Geometry& mesh)
{
    osg::StateSet* stateset = mesh.getStateSet();
    return stateset ? dynamic_cast<osg::Program*>(stateset->getAttribute(osg::StateAttribute::PROGRAM)) : nullptr;
}

bool keeps(const osg::Shader& shader, const ShaderContract& contract)
{
    return shader.getType() == osg::Shader::VERTEX &&
           shader.getShaderSource().find(contract.arrayName) != std::string::npos;
}

std::string withSize(std::string source, const char* macro, std::size_t size)
{
    // A shader that defines the macro has chosen its own size.
    if (source.find(std::string("#define ") + macro) != std::string::npos) return source;
    for (std::size_t at = source.find(macro); at != std::string::npos; at = source.find(macro, at))
        source.replace(at, std::strlen(macro), std::to_string(size));
    return source;
}
} // namespace

osg::Shader* ownShaderOf(osg::Geometry& mesh, osg::Shader* given, const ShaderContract& contract)
{
    osg::Program* program = given ? nullptr : programOf(mesh);
    for (unsigned i = 0; program && i < program->getNumShaders(); ++i)
        if (keeps(*program->getShader(i), contract)) return program->getShader(i);
    return given;
}

osg::Program& installOwnShader(osg::Geometry& mesh, const osg::Shader& shader, const ShaderContract& contract,
                               std::size_t arraySize)
{
    auto* sized = new osg::Shader(shader);
    sized->setShaderSource(withSize(shader.getShaderSource(), contract.sizeMacro, arraySize));
    sized->setFileName("");

    const osg::Program* old = programOf(mesh);
    auto* program = old ? new osg::Program(*old) : new osg::Program;
    for (unsigned i = program->getNumShaders(); i-- > 0;)
        if (osg::Shader* other = program->getShader(i); other == &shader || keeps(*other, contract))
            program->removeShader(other);
    program->addShader(sized);

    mesh.setStateSet(mesh.getStateSet() ? new osg::StateSet(*mesh.getStateSet()) : new osg::StateSet);
    // Its uniforms change in every update.
    mesh.getStateSet()->setDataVariance(osg::Object::DYNAMIC);
    mesh.getStateSet()->setAttribute(program);
    return *program;
}
} // namespace osgAnimation
