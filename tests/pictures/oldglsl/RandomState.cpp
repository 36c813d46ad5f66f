#include "RandomState.h"

#include <osg/AlphaFunc>
#include <osg/ClipPlane>
#include <osg/Fog>
#include <osg/Light>
#include <osg/LightModel>
#include <osg/LineStipple>
#include <osg/LineWidth>
#include <osg/PointSprite>
#include <osg/PolygonMode>
#include <osg/ShadeModel>
#include <osg/TexEnv>
#include <osg/TexEnvCombine>
#include <osg/TexGen>
#include <osg/TexMat>
#include <osg/Texture1D>
#include <osg/Texture3D>
#include <osg/TextureCubeMap>
#include <osg/TextureRectangle>

namespace oldGlslTests
{
namespace
{
bool happens(Dice& dice, float chance) { return dice.real(0, 1) <= chance; }

ref_ptr<osg::Texture> randomTexture(Dice& dice)
{
    const int kind = dice.pick({1, 2, 2, 3, 4, 6});
    const bool compares = kind != 3 && kind != 6 && happens(dice, 0.3f);
    const ref_ptr<osg::Image> image = new osg::Image;
    if (compares)
        image->allocateImage(1, 1, 1, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT);
    else
        image->allocateImage(1, 1, 1, dice.pick<GLenum>({GL_RGBA, GL_RGB, GL_ALPHA, GL_LUMINANCE}), GL_UNSIGNED_BYTE);
    std::memset(image->data(), 0, image->getTotalSizeInBytes());

    ref_ptr<osg::Texture> texture = new osg::Texture2D;
    if (kind == 1) texture = new osg::Texture1D;
    if (kind == 3) texture = new osg::Texture3D;
    if (kind == 4) texture = new osg::TextureRectangle;
    if (kind == 6) texture = new osg::TextureCubeMap;
    for (unsigned face = 0; face < texture->getNumImages(); ++face) texture->setImage(face, image.get());
    sampled(texture.get(), osg::Texture::LINEAR);
    texture->setWrap(osg::Texture::WRAP_S,
                     dice.pick({osg::Texture::CLAMP, osg::Texture::CLAMP_TO_BORDER, osg::Texture::CLAMP_TO_EDGE}));
    texture->setShadowComparison(compares);
    return texture;
}

void addRandomUnit(Dice& dice, float chance, unsigned unit, osg::StateSet& state)
{
    state.setTextureAttributeAndModes(unit, randomTexture(dice).get());
    if (happens(dice, 0.5f))
        state.setTextureAttribute(unit, new osg::TexEnvCombine);
    else
        state.setTextureAttribute(
            unit, new osg::TexEnv(dice.pick({osg::TexEnv::DECAL, osg::TexEnv::BLEND, osg::TexEnv::ADD})));
    if (happens(dice, chance)) state.setTextureAttribute(unit, new osg::TexMat(Matrix::scale(2, 2, 2)));
    if (happens(dice, 0.2f)) state.setTextureAttributeAndModes(unit, new osg::PointSprite);
    if (!happens(dice, chance)) return;
    auto* generator = new osg::TexGen;
    generator->setMode(dice.pick({osg::TexGen::EYE_LINEAR, osg::TexGen::SPHERE_MAP, osg::TexGen::REFLECTION_MAP}));
    state.setTextureAttributeAndModes(unit, generator);
}

void addRandomLighting(Dice& dice, float chance, osg::StateSet& state)
{
    for (int number = 0; number < 8; ++number)
    {
        if (!happens(dice, chance)) continue;
        auto* light = new osg::Light(number);
        light->setPosition(Vec4(0, 0, 1, dice.pick({0, 1})));
        light->setSpotCutoff(dice.pick({30, 180}));
        state.setAttributeAndModes(light);
    }
    auto* model = new osg::LightModel;
    model->setTwoSided(happens(dice, chance));
    model->setLocalViewer(happens(dice, chance));
    if (happens(dice, chance)) model->setColorControl(osg::LightModel::SEPARATE_SPECULAR_COLOR);
    state.setAttribute(model);
}

std::string someOf(Dice& dice, std::initializer_list<const char*> statements)
{
    std::string text;
    for (const char* statement : statements)
        if (happens(dice, 0.4f)) text.append(statement) += '\n';
    return text;
}
} // namespace

ref_ptr<osg::StateSet> randomFixedFunction(Dice& dice, float chance)
{
    ref_ptr<osg::StateSet> state = new osg::StateSet;
    for (const GLenum mode : {GL_LIGHTING, GL_NORMALIZE, GL_COLOR_SUM, GL_POINT_SMOOTH, GL_POLYGON_STIPPLE,
                              GL_VERTEX_PROGRAM_TWO_SIDE, GL_VERTEX_PROGRAM_POINT_SIZE})
        state->setMode(mode, happens(dice, std::max(chance, 0.5f)));
    addRandomLighting(dice, chance, *state);
    for (unsigned unit = 0; unit < 8; ++unit)
        if (happens(dice, chance)) addRandomUnit(dice, chance, unit, *state);
    for (unsigned plane = 0; plane < 6; ++plane)
        if (happens(dice, chance)) state->setAttributeAndModes(new osg::ClipPlane(plane, 0, 0, 1, 50));
    if (happens(dice, 0.3f)) state->setAttribute(new osg::ShadeModel(osg::ShadeModel::FLAT));
    if (happens(dice, chance)) state->setAttributeAndModes(new osg::AlphaFunc(osg::AlphaFunc::GREATER, 0.5f));
    if (!happens(dice, chance)) return state;
    auto* fog = new osg::Fog;
    fog->setMode(dice.pick({osg::Fog::LINEAR, osg::Fog::EXP, osg::Fog::EXP2}));
    state->setAttributeAndModes(fog);
    return state;
}

void addRandomRasterisation(Dice& dice, osg::StateSet& state)
{
    state.setAttribute(
        new osg::PolygonMode(osg::PolygonMode::FRONT_AND_BACK,
                             dice.pick({osg::PolygonMode::LINE, osg::PolygonMode::LINE, osg::PolygonMode::POINT})));
    state.setAttribute(new osg::LineWidth(dice.pick({1, 300})));
    state.setAttributeAndModes(new osg::LineStipple(1, 0xF0F0));
    for (const GLenum mode : {GL_LINE_SMOOTH, GL_CULL_FACE, GL_POLYGON_OFFSET_LINE})
        state.setMode(mode, happens(dice, 0.7f));
}

ref_ptr<osg::Program> randomOldProgram(Dice& dice)
{
    const std::string version = dice.pick({"", "#version 110\n", "#version 120\n", "#version 130\n"});
    const std::string converts = version >= "#version 120" && happens(dice, 0.2f) ? "c *= 2;\n" : "";
    const std::string vertex =
        version + "attribute vec4 sample;\nvoid main()\n{\nvec4 c = gl_Color + sample;\n" + converts +
        someOf(dice, {("for (int i = 0; i < gl_MaxLights; ++i) c += gl_FrontLightProduct[i].diffuse * "
                       "gl_LightSource[i].halfVector;"),
                      "c += gl_BackLightModelProduct.sceneColor * gl_FrontMaterial.shininess;",
                      "c.xyz += gl_NormalMatrix * gl_Normal * gl_NormalScale;", "gl_BackColor = c;",
                      "gl_FrontSecondaryColor = gl_SecondaryColor;", "gl_FogFragCoord = gl_FogCoord;",
                      "gl_TexCoord[0] = gl_TextureMatrixInverseTranspose[7] * gl_MultiTexCoord0;",
                      "gl_TexCoord[7].s = dot(gl_EyePlaneS[7], gl_ModelViewMatrixInverse * gl_MultiTexCoord7);",
                      "gl_ClipVertex = gl_ModelViewMatrix * gl_Vertex;", "gl_PointSize = gl_Point.sizeMax;",
                      "c += noise4(c.x);"}) +
        "gl_FrontColor = c;\ngl_Position = ftransform();\n}\n";
    const std::string fragment =
        version +
        "#extension GL_ARB_texture_rectangle : enable\n#extension GL_ARB_shader_texture_lod : enable\n"
        "uniform sampler1D ramp; uniform sampler2D texture; uniform sampler3D block; uniform samplerCube sky;\n"
        "uniform sampler2DRect sheet; uniform sampler1DShadow line; uniform sampler2DShadow map; uniform "
        "sampler2DRectShadow mask;\n"
        "void main()\n{\nvec4 c = gl_Color;\n" +
        converts +
        someOf(dice,
               {"c += gl_SecondaryColor;",
                "c *= texture1DProj(ramp, gl_TexCoord[0]) + texture1DGradARB(ramp, c.x, c.y, c.z);",
                "c *= texture2DProj(texture, gl_TexCoord[7]) + texture2DLod(texture, c.xy, 1.0);",
                "c *= texture3D(block, c.xyz) + textureCube(sky, c.xyz, 1.0);", "c *= texture2DRectProj(sheet, c.xyz);",
                "c *= shadow1D(line, c.xyz) + shadow2DProj(map, c, 1.0) + shadow2DRectProj(mask, c);",
                "c = mix(c, gl_Fog.color, gl_FogFragCoord * gl_Fog.scale);", "c += gl_TextureEnvColor[3];",
                ("for (int i = 0; i < gl_MaxLights; ++i) c += gl_BackLightProduct[i].specular * "
                 "gl_LightSource[i].position;")}) +
        dice.pick({"gl_FragColor = c;", "gl_FragData[0] = c;", "for (int i = 0; i < 2; ++i) gl_FragData[i] = c;"}) +
        "\n}\n";
    const int stages = dice.pick({1, 2, 3, 3});
    return programOf(stages & 1 ? vertex : "", stages & 2 ? fragment : "");
}
} // namespace oldGlslTests
