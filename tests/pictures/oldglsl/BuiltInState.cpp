#include "OldPrograms.h"

#include <osg/ClipNode>
#include <osg/Fog>
#include <osg/LightModel>
#include <osg/LightSource>
#include <osg/Material>
#include <osg/Point>
#include <osg/TexEnv>
#include <osg/TexGenNode>
#include <osg/TexMat>

namespace oldGlslTests
{
/// Each column of pixels shows one value, squeezed into the range of a colour.
class BuiltInStateTest : public ProgramTest
{
protected:
    void showValues(const std::vector<std::string>& values)
    {
        ASSERT_LE(values.size(), 64u);
        std::string source = "void main()\n{\nvec4 v = vec4(0.0);\n";
        for (std::size_t i = 0; i < values.size(); ++i)
            source += "if (int(gl_FragCoord.x) == " + std::to_string(i) + ") v = vec4(" + values[i] + ");\n";
        use(plainVertex, source + "gl_FragColor = 0.5 + 0.5 * v / (1.0 + abs(v));\n}\n");
    }

    static std::vector<std::string> members(const std::string& owner, std::initializer_list<const char*> names)
    {
        std::vector<std::string> values;
        for (const char* name : names) values.push_back(owner + '.' + name);
        return values;
    }

    Dice dice{5};
};
TEST_ON_PROFILES(BuiltInStateTest, Profile::Core, Profile::Es3);

TEST_P(BuiltInStateTest, EveryFormOfEveryMatrix)
{
    swatch.transform->setMatrix(Matrix::scale(2, 3, 0.5) * Matrix::rotate(0.3, 1, 2, 3) *
                                Matrix::translate(0.2, 0.1, -9));
    state().setTextureAttribute(2, new osg::TexMat(Matrix::rotate(1, 3, 1, 2) * Matrix::translate(1, 2, 3)));
    std::vector<std::string> values;
    for (const std::string matrix : {"ModelView", "Projection", "ModelViewProjection", "Texture"})
        for (const char* form : {"", "Inverse", "Transpose", "InverseTranspose"})
            values.push_back(("gl_" + matrix).append("Matrix").append(form).append(matrix == "Texture" ? "[2]" : "") +
                             " * vec4(0.3, -0.2, 0.05, 0.04)");
    showValues(values);
    EXPECT_TRUE(matchesCompatibility());
    showValues({"gl_NormalMatrix * vec3(0.3, -0.2, 0.5), 0.0"});
    EXPECT_TRUE(matchesCompatibility());
}

TEST_P(BuiltInStateTest, TheNormalScaleUndoesAUniformScale)
{
    swatch.transform->setMatrix(Matrix::scale(0.5, 0.5, 0.5));
    use(plainVertex, "void main() { gl_FragColor = vec4(gl_NormalScale); }");
    EXPECT_TRUE(shows(grey(0.5f)));
}

TEST_P(BuiltInStateTest, LightsMaterialsAndTheirProducts)
{
    auto* source = new osg::LightSource;
    osg::Light& light = *source->getLight();
    light.setLightNum(3);
    light.setAmbient(dice.color());
    light.setDiffuse(dice.color());
    light.setSpecular(dice.color());
    light.setPosition(Vec4(1, 2, 12, 0));
    light.setDirection(unit(Vec3(1, -2, -3)));
    light.setSpotCutoff(50);
    light.setSpotExponent(2);
    light.setConstantAttenuation(0.5f);
    light.setLinearAttenuation(0.25f);
    light.setQuadraticAttenuation(2);
    source->setStateSetModes(state(), StateAttribute::ON);
    swatch.root->addChild(source);
    state().setMode(GL_LIGHTING, StateAttribute::ON);

    auto* material = new osg::Material;
    for (const auto face : {osg::Material::FRONT, osg::Material::BACK})
    {
        material->setAmbient(face, dice.color());
        material->setDiffuse(face, dice.color());
        material->setSpecular(face, dice.color());
        material->setEmission(face, dice.color());
        material->setShininess(face, dice.real(0, 3));
    }
    state().setAttribute(material);
    auto* model = new osg::LightModel;
    model->setAmbientIntensity(dice.color());
    state().setAttribute(model);

    std::vector<std::string> values =
        members("gl_LightSource[3]", {"ambient", "diffuse", "specular", "position", "halfVector.xyz, 0.0",
                                      "spotDirection, 0.0", "spotExponent", "spotCutoff / 90.0", "spotCosCutoff",
                                      "constantAttenuation", "linearAttenuation", "quadraticAttenuation"});
    values.emplace_back("gl_LightModel.ambient");
    for (const std::string face : {"gl_Front", "gl_Back"})
        for (const auto& more :
             {members(face + "Material", {"emission", "ambient", "diffuse", "specular", "shininess"}),
              members(face + "LightModelProduct", {"sceneColor"}),
              members(face + "LightProduct[3]", {"ambient.rgbb", "diffuse.rgbb", "specular.rgbb"})})
            values.insert(values.end(), more.begin(), more.end());
    showValues(values);
    EXPECT_TRUE(matchesCompatibility());

    light.setDiffuse(dice.color());
    material->setSpecular(osg::Material::BACK, dice.color());
    EXPECT_TRUE(matchesCompatibility());
}

TEST_P(BuiltInStateTest, FogPointsPlanesAndTextureColors)
{
    auto* fog = new osg::Fog;
    fog->setColor(dice.color());
    fog->setDensity(0.3f);
    fog->setStart(0.5f);
    fog->setEnd(2.5f);
    state().setAttribute(fog);
    auto* point = new osg::Point(3);
    point->setMinSize(0.5f);
    point->setMaxSize(5);
    point->setFadeThresholdSize(2);
    point->setDistanceAttenuation(Vec3(0.2f, 0.6f, 1.5f));
    state().setAttribute(point);
    auto* environment = new osg::TexEnv(osg::TexEnv::BLEND);
    environment->setColor(dice.color());
    state().setTextureAttribute(1, environment);
    auto* clip = new osg::ClipNode;
    clip->addClipPlane(new osg::ClipPlane(2, 0.1, 0.2, 0.3, 2));
    clip->setStateSetModes(state(), StateAttribute::ON);
    swatch.root->addChild(clip);
    for (const unsigned unit : {1u, 2u})
    {
        auto* generator = new osg::TexGenNode;
        generator->setTextureUnit(unit);
        generator->getTexGen()->setMode(unit == 1 ? osg::TexGen::EYE_LINEAR : osg::TexGen::OBJECT_LINEAR);
        for (const auto axis : {osg::TexGen::S, osg::TexGen::T, osg::TexGen::R, osg::TexGen::Q})
            generator->getTexGen()->setPlane(axis, osg::Plane(dice.color()));
        swatch.root->addChild(generator);
    }

    std::vector<std::string> values =
        members("gl_Point", {"size", "sizeMin", "sizeMax", "fadeThresholdSize", "distanceConstantAttenuation",
                             "distanceLinearAttenuation", "distanceQuadraticAttenuation"});
    values.insert(values.end(), {"gl_Fog.color", "gl_Fog.density, gl_Fog.start, gl_Fog.end, gl_Fog.scale",
                                 "gl_TextureEnvColor[1]", "gl_ClipPlane[2]", "gl_MaxLights"});
    for (const std::string axis : {"S", "T", "R", "Q"})
        values.insert(values.end(), {"gl_EyePlane" + axis + "[1]", "gl_ObjectPlane" + axis + "[2]"});
    showValues(values);
    EXPECT_TRUE(matchesCompatibility());
}

TEST_P(BuiltInStateTest, ATrackedMaterialTermIsTheOverallColor)
{
    use(plainVertex, "void main() { gl_FragColor = gl_FrontMaterial.diffuse; }");
    setColor(Vec4(red, 1));
    swatch.root->addChild(test::makeQuad(Vec4(green, 1), 1, Vec3(2, 0, 1)));
    EXPECT_TRUE(shows(red, 16));
    EXPECT_PIXEL(canvas, 48, 32, green);
}

TEST_P(BuiltInStateTest, AStructCanBePassedAndAnArrayWalked)
{
    use("vec4 of(gl_LightSourceParameters light) { return light.diffuse; }\n"
        "void main() { gl_Position = ftransform(); gl_FrontColor = vec4(0.0);\n"
        "for (int i = 0; i < gl_MaxLights; ++i) gl_FrontColor += of(gl_LightSource[i]); }",
        "void main() { gl_FragColor = gl_Color * gl_LightSource[0].diffuse; }");
    EXPECT_TRUE(shows(grey(0.64f)));
}
} // namespace oldGlslTests
