// The peers' side of ../main.c.
import RAPIER from '@dimforge/rapier3d-simd-compat';
import * as THREE from 'three';

const OBJECTS = 5000;
const ROW = 100;
const MATERIALS = 10;
const FRAMES = 120;
const TICKS = 300;
const WARM_UP_TICKS = 60;

function makeCrowd(scene) {
    const box = new THREE.BoxGeometry(0.5, 0.5, 0.5);
    const materials = Array.from({length: MATERIALS}, (_, i) => new THREE.MeshStandardMaterial({color: new THREE.Color(i / MATERIALS, 0.8, 0.8)}));
    return Array.from({length: OBJECTS}, (_, i) => {
        const mesh = Object.assign(new THREE.Mesh(box, materials[i % MATERIALS]), {castShadow: true, receiveShadow: true});
        scene.add(mesh);
        return mesh;
    });
}

// A mesh for each object, as three.js is ordinarily used. Gives the frames' times.
window.moveObjects = async () => {
    const renderer = new THREE.WebGLRenderer();
    const scene = new THREE.Scene();
    const camera = new THREE.PerspectiveCamera(60, innerWidth / innerHeight);
    const sun = new THREE.DirectionalLight();
    const meshes = makeCrowd(scene);
    renderer.setSize(innerWidth, innerHeight);
    renderer.shadowMap.enabled = true;
    document.body.append(renderer.domElement);
    camera.position.set(0, 30, 40);
    camera.lookAt(0, 0, -25);
    sun.position.set(50, 100, 50);
    sun.castShadow = true;
    Object.assign(sun.shadow.camera, {left: -90, right: 90, top: 90, bottom: -90});
    scene.add(sun);
    const times = [];
    for (let frame = 0; frame < FRAMES; frame++) {
        await new Promise(requestAnimationFrame);
        const start = performance.now();
        meshes.forEach((mesh, i) => {
            const angle = 0.05 * frame + i;
            mesh.position.set(i % ROW - ROW / 2, Math.sin(angle), -Math.floor(i / ROW));
            mesh.quaternion.set(0, Math.sin(angle / 2), 0, Math.cos(angle / 2));
        });
        renderer.render(scene, camera);
        times.push(performance.now() - start);
        // Untimed, so that no frame waits for the drawing of the one before.
        renderer.getContext().readPixels(0, 0, 1, 1, WebGL2RenderingContext.RGBA, WebGL2RenderingContext.UNSIGNED_BYTE, new Uint8Array(4));
    }
    return times;
};

function addPart(world, [shape, moves, width, height, depth, x, y, z]) {
    const shapes = [
        () => RAPIER.ColliderDesc.cuboid(width / 2, height / 2, depth / 2),
        () => RAPIER.ColliderDesc.ball(width / 2),
        () => RAPIER.ColliderDesc.capsule((height - width) / 2, width / 2),
    ];
    const kind = moves ? RAPIER.RigidBodyDesc.dynamic() : RAPIER.RigidBodyDesc.fixed();
    const body = world.createRigidBody(kind.setTranslation(x, y, z).setCanSleep(false));
    world.createCollider(shapes[shape]().setFriction(0.6).setDensity(1000), body);
    return body;
}

// Only its pipeline is timed, without the wrapper's own bookkeeping.
function play(parts, ticks) {
    const world = new RAPIER.World({x: 0, y: -9.81, z: 0});
    const movers = parts.map(part => addPart(world, part)).filter(body => body.isDynamic());
    const step = world.physicsPipeline.step.bind(world.physicsPipeline);
    let spent = 0;
    world.physicsPipeline.step = (...parameters) => {
        const start = performance.now();
        step(...parameters);
        spent += performance.now() - start;
    };
    for (let tick = 0; tick < ticks; tick++) {
        world.step();
    }
    const height = movers.reduce((sum, body) => sum + body.translation().y, 0) / movers.length;
    world.free();
    return {ms: spent / ticks, height};
}

window.dropPile = async parts => {
    await RAPIER.init();
    play(parts, WARM_UP_TICKS);
    return play(parts, TICKS);
};
