// three.js's side of ../run.js.
import * as THREE from 'three';
import {GLTFLoader} from 'three/addons/loaders/GLTFLoader.js';
import {HDRLoader} from 'three/addons/loaders/HDRLoader.js';
import {difference, pixelsOf} from './difference.js';

const MARGIN = 1.04;
// A panorama's middle is toward +X in three.js, and toward -Z in Drift.
const PANORAMA_TURN = new THREE.Euler(0, Math.PI / 2, 0);

// With a buffer of floats it blends and resolves before the tone curve, as Drift does.
const renderer = new THREE.WebGLRenderer({antialias: true, outputBufferType: THREE.HalfFloatType});
const white = new THREE.MeshBasicMaterial({side: THREE.DoubleSide});
const camera = new THREE.PerspectiveCamera();
let panorama, picture, outline;

window.prepare = async shot => {
    renderer.setSize(shot.width, shot.height);
    renderer.toneMapping = THREE.NeutralToneMapping;
    renderer.toneMappingExposure = shot.exposure;
    Object.assign(camera, {fov: shot.fov, aspect: shot.width / shot.height});
    panorama = await new HDRLoader().loadAsync(shot.panorama);
    panorama.mapping = THREE.EquirectangularReflectionMapping;
    return THREE.REVISION;
};

function meshesOf(model) {
    return model.scene.getObjectsByProperty('isMesh', true);
}

async function wearVariant(model, name) {
    const index = model.userData.gltfExtensions.KHR_materials_variants.variants.findIndex(variant => variant.name === name);
    if (index < 0) {
        throw new Error(`the model has no variant "${name}"`);
    }
    for (const mesh of meshesOf(model)) {
        const mapping = mesh.userData.gltfExtensions?.KHR_materials_variants?.mappings.find(each => each.variants.includes(index));
        if (mapping) {
            mesh.material = await model.parser.getDependency('material', mapping.material);
            model.parser.assignFinalMaterial(mesh);
        }
    }
}

function texturesOf(model) {
    return meshesOf(model).flatMap(mesh => Object.values(mesh.material).filter(value => value?.isTexture));
}

// Backs away along `from` until every corner of the model's box is in view.
function frame(model, {from, zoom = 1, at = [0, 0, 0]}) {
    const box = new THREE.Box3().setFromObject(model.scene, true);
    const target = box.getCenter(new THREE.Vector3());
    const half = box.getSize(new THREE.Vector3()).multiplyScalar(0.5);
    const back = new THREE.Vector3(...from).normalize();
    camera.position.copy(target).add(back);
    camera.lookAt(target);
    const intoView = camera.quaternion.clone().invert();
    const slope = Math.tan(THREE.MathUtils.degToRad(camera.fov) / 2) / MARGIN;
    let distance = 0;
    for (let i = 0; i < 8; i++) {
        const corner = new THREE.Vector3(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1).multiply(half).applyQuaternion(intoView);
        distance = Math.max(distance, corner.z + Math.max(Math.abs(corner.x) / camera.aspect, Math.abs(corner.y)) / slope);
    }
    target.add(half.multiply(new THREE.Vector3(...at)));
    camera.position.copy(target).addScaledVector(back, distance / zoom);
    Object.assign(camera, {near: distance / zoom / 10, far: distance * 4});
    camera.updateProjectionMatrix();
    return {eye: camera.position.toArray(), target: target.toArray()};
}

function photograph(model, sceneFields) {
    renderer.render(Object.assign(new THREE.Scene(), sceneFields).add(model.scene), camera);
    return pixelsOf(renderer.domElement);
}

// Gives the camera that it chose.
window.draw = async ({file, variant, ...placing}) => {
    const model = await new GLTFLoader().loadAsync(file);
    if (variant) {
        await wearVariant(model, variant);
    }
    const view = frame(model, placing);
    picture = photograph(model, {background: panorama, backgroundRotation: PANORAMA_TURN, environment: panorama, environmentRotation: PANORAMA_TURN});
    outline = photograph(model, {overrideMaterial: white});
    [...texturesOf(model), ...meshesOf(model).map(mesh => mesh.geometry)].forEach(each => each.dispose());
    return view;
};

// Sets Drift's picture beside the last one drawn here.
window.compare = async url => {
    const image = Object.assign(new Image(), {src: url});
    await image.decode();
    return difference(pixelsOf(image), picture, outline);
};
