#include "Surfaces.h"

#include "Finish.h"

#include "osgPlugins/assimp/Conventions.h"

#include <osg/AlphaFunc>
#include <osg/LightModel>
#include <osg/Material>
#include <osg/TexEnv>
#include <osg/TexMat>

#include <utility>

namespace osgPlugins::models
{
namespace
{
/// The options that give an OBJ file's maps their units, for an application's shaders.
constexpr std::pair<const char*, aiTextureType> unitOptions[] = {
    {"DIFFUSE", aiTextureType_DIFFUSE},           {"AMBIENT", aiTextureType_AMBIENT},
    {"SPECULAR", aiTextureType_SPECULAR},         {"SPECULAR_EXPONENT", aiTextureType_SHININESS},
    {"OPACITY", aiTextureType_OPACITY},           {"BUMP", aiTextureType_HEIGHT},
    {"DISPLACEMENT", aiTextureType_DISPLACEMENT}, {"REFLECTION", aiTextureType_REFLECTION}};

bool isNearlyIdentity(const osg::Matrix& matrix)
{
    const osg::Matrix identity;
    return std::equal(matrix.ptr(), matrix.ptr() + 16, identity.ptr(),
                      [](double a, double b) { return std::abs(a - b) < 1e-7; });
}

void blend(osg::StateSet& state)
{
    state.setMode(GL_BLEND, osg::StateAttribute::ON);
    state.setRenderingHint(osg::StateSet::TRANSPARENT_BIN);
}

class SurfaceMaker
{
public:
    SurfaceMaker(const SurfaceUse& use, const Import& import, Textures& textures)
        : _use(use), _job(import.job), _material(*import.scene().mMaterials[use.material]), _textures(textures)
    {}

    Surface make()
    {
        const TextureMap diffuse = find(aiTextureType_DIFFUSE);
        _finish = finishOf(_material, _job.format, diffuse.texture.valid());
        _isTranslucent = _finish.diffuse.a() < 1 || _use.hasTranslucentColors ||
                         (diffuse.texture && diffuse.texture->getImage()->isImageTranslucent());
        if (!addMapsByOptions()) addMaps(diffuse);

        _state->setName(_material.GetName().C_Str());
        addLighting();
        addSides();
        addAlpha();
        _surface.stateSet = _state;
        _surface.color = _finish.diffuse;
        _surface.ignoresAlpha = _finish.alpha == Finish::Opaque;
        return _surface;
    }

private:
    TextureMap find(aiTextureType type) { return _use.hasUvs ? _textures.find(_material, type) : TextureMap(); }
    unsigned nextUnit() const { return unsigned(_surface.uvSets.size()); }

    void addMap(unsigned unit, const TextureMap& map)
    {
        if (!map.texture) return;
        _state->setTextureAttributeAndModes(unit, map.texture.get());
        if (!isNearlyIdentity(map.matrix)) _state->setTextureAttribute(unit, new osg::TexMat(map.matrix));
        _surface.uvSets[unit] = map.uvSet;
    }

    bool addMapsByOptions()
    {
        if (_job.format != Format::Obj) return false;
        bool isChosen = false;
        for (const auto& [option, type] : unitOptions)
            if (const auto unit = _job.number<int>(option, 31))
            {
                addMap(unsigned(*unit), find(type));
                isChosen = true;
            }
        return isChosen;
    }

    void addMaps(const TextureMap& diffuse)
    {
        addMap(0, diffuse);

        TextureMap opacity = find(aiTextureType_OPACITY);
        if (opacity.texture && (!diffuse.texture || opacity.texture->getImage() != diffuse.texture->getImage()))
        {
            opacity.texture = asOpacity(*opacity.texture);
            addMap(nextUnit(), opacity);
            _isTranslucent = true;
        }

        if (_material.GetTextureCount(aiTextureType_EMISSIVE) == 0) return;
        // glTF multiplies the map by the colour, and in the other formats it replaces the colour.
        osg::Vec4 factor = std::exchange(_finish.emission, osg::Vec4(0, 0, 0, _finish.diffuse.a()));
        factor = _job.format == Format::Gltf ? osg::Vec4(factor.r(), factor.g(), factor.b(), 1) : white;
        TextureMap glow = factor == black || _finish.isUnlit ? TextureMap() : find(aiTextureType_EMISSIVE);
        if (!glow.texture) return;
        glow.texture = tinted(*glow.texture, factor);
        _state->setTextureAttribute(nextUnit(), new osg::TexEnv(osg::TexEnv::ADD));
        addMap(nextUnit(), glow);
    }

    void addLighting()
    {
        constexpr auto both = osg::Material::FRONT_AND_BACK;
        const osg::ref_ptr<osg::Material> material = new osg::Material;
        material->setName(_state->getName());
        material->setAmbient(both, _finish.ambient);
        material->setDiffuse(both, _finish.diffuse);
        material->setSpecular(both, _finish.specular);
        material->setEmission(both, _finish.emission);
        material->setShininess(both, _finish.shininess);
        _surface.needsColorArray = _finish.isUnlit || !_use.hasNormals;
        if (_use.hasColors) material->setColorMode(osg::Material::AMBIENT_AND_DIFFUSE);
        if (_surface.needsColorArray) _state->setMode(GL_LIGHTING, osg::StateAttribute::OFF);
        _state->setAttribute(material.get());
    }

    void addSides()
    {
        if (_job.format != Format::Gltf && _job.format != Format::Collada && _job.format != Format::ThreeDs) return;
        const bool isTwoSided = propertyOr(0, _material, AI_MATKEY_TWOSIDED) != 0;
        _state->setMode(GL_CULL_FACE, isTwoSided ? osg::StateAttribute::OFF : osg::StateAttribute::ON);
        if (!isTwoSided || _surface.needsColorArray) return;

        // It replaces the viewer's LightModel, so it has that one's ambient light.
        const osg::ref_ptr<osg::LightModel> model = new osg::LightModel;
        model->setTwoSided(true);
        model->setAmbientIntensity(osg::Vec4(0.1f, 0.1f, 0.1f, 1));
        _state->setAttribute(model.get());
    }

    void addAlpha()
    {
        if (_finish.alpha == Finish::Masked)
            _state->setAttributeAndModes(new osg::AlphaFunc(osg::AlphaFunc::GEQUAL, _finish.alphaCutoff));
        if (_finish.alpha == Finish::Blended || (_finish.alpha == Finish::BlendedIfNeeded && _isTranslucent))
            blend(*_state);
    }

    const SurfaceUse& _use;
    const Job& _job;
    const aiMaterial& _material;
    Textures& _textures;
    const osg::ref_ptr<osg::StateSet> _state = new osg::StateSet;
    Finish _finish;
    bool _isTranslucent = false;
    Surface _surface;
};

Surface surfaceWithoutMaterial(const SurfaceUse& use)
{
    Surface surface;
    if (use.hasNormals) return surface;
    surface.stateSet = new osg::StateSet;
    surface.stateSet->setMode(GL_LIGHTING, osg::StateAttribute::OFF);
    return surface;
}
} // namespace

bool Surfaces::isFromFile(unsigned index) const
{
    const aiMaterial& material = *_import.scene().mMaterials[index];
    if (material.GetTextureCount(aiTextureType_DIFFUSE) > 0) return true;
    if (_import.job.format == Format::Stl || _import.job.format == Format::Ply) return false;
    if (_import.job.format == Format::ThreeDs) return material.GetName() != aiString("%%%DEFAULT");
    return material.GetName() != aiString(AI_DEFAULT_MATERIAL_NAME) ||
           _import.objMaterials.names.contains(AI_DEFAULT_MATERIAL_NAME);
}

const Surface& Surfaces::find(const SurfaceUse& use)
{
    const auto [entry, isNew] = _surfaces.try_emplace(use);
    if (isNew)
        entry->second =
            isFromFile(use.material) ? SurfaceMaker(use, _import, _textures).make() : surfaceWithoutMaterial(use);
    return entry->second;
}
} // namespace osgPlugins::models
