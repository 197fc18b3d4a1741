import L from 'leaflet';
import iconUrl from 'leaflet/dist/images/marker-icon.png';
import 'leaflet/dist/leaflet.css';
import { report, root } from '../data.js';

root().style.cssText = 'width: 600px; height: 400px';
root().ariaLabel = 'Map';
const map = L.map(root()).setView([51.5, -0.09], 13);
L.marker([51.51, -0.11], { title: 'Depot', icon: L.icon({ iconUrl, iconSize: [25, 41] }) })
  .addTo(map)
  .on('click', () => report('Depot'));
L.circle([51.49, -0.07], { radius: 400, color: 'red', bubblingMouseEvents: false })
  .addTo(map)
  .on('click', () => report('circle'));
map.on('click', ({ containerPoint: { x, y } }) => report([x, y]));
map.on('dragend', () => report(map.getCenter().lng > -0.08));
