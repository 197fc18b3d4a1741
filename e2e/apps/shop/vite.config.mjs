import react from '@vitejs/plugin-react';

const ANSWERS = {
  '/stock': [200, { left: 12 }],
  '/invitations': [422, { errors: { role: 'must be one of admin, member' } }],
};

const api = {
  name: 'api',
  configureServer({ middlewares }) {
    middlewares.use('/api', ({ url }, response) => {
      const [status, body] = ANSWERS[url] ?? [404, {}];
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
    });
  },
};

export default { plugins: [react(), api] };
